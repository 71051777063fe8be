package files

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

const gitignoreName = ".gitignore"

// ignorePattern is one line of a .gitignore.
type ignorePattern struct {
	prefix      string // the folder of its file, from the top of the repository
	glob        string
	anchored    bool // it is matched against the whole path below prefix, not the last name
	negated     bool
	onlyFolders bool
}

// inheritedIgnores returns the patterns that a folder gets from above, and its path from the top.
func inheritedIgnores(folder string) (patterns []ignorePattern, prefix string) {
	top := topOf(folder)
	patterns = appendIgnores(nil, filepath.Join(top, ".git", "info", "exclude"), "")
	if way := Relative(top, folder); way != "." {
		for name := range strings.SplitSeq(way, "/") {
			patterns = appendIgnores(patterns, filepath.Join(top, prefix, gitignoreName), prefix)
			prefix += name + "/"
		}
	}
	return patterns, prefix
}

// topOf returns the top of a folder's repository. Outside any, that is the working directory if it holds the folder.
func topOf(folder string) string {
	for top, _ := filepath.Abs(folder); ; top = filepath.Dir(top) {
		if _, err := os.Lstat(filepath.Join(top, ".git")); err == nil {
			return top
		}
		if filepath.Dir(top) == top {
			break
		}
	}
	if filepath.IsLocal(Relative(".", folder)) {
		return "."
	}
	return folder
}

// appendIgnores adds the patterns of a file. As for git, one that is a link or cannot be read has none.
func appendIgnores(patterns []ignorePattern, file, prefix string) []ignorePattern {
	if info, err := os.Lstat(file); err != nil || !info.Mode().IsRegular() {
		return patterns
	}
	data, _ := Read(file)
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		line = strings.TrimRight(line, "\r\n")
		if trimmed := strings.TrimRight(line, " "); trimmed != line && strings.HasSuffix(trimmed, `\`) {
			line = trimmed + " "
		} else {
			line = trimmed
		}
		if line != "" && line[0] != '#' {
			patterns = append(patterns, parseIgnore(line, prefix))
		}
	}
	return patterns
}

func parseIgnore(line, prefix string) ignorePattern {
	p := ignorePattern{prefix: prefix}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.onlyFolders = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	if strings.HasSuffix(line, "/**") {
		line += "/*" // to git this is what lies in the folder, not the folder too
	}
	p.glob = strings.ReplaceAll(strings.TrimPrefix(line, "/"), "{", `\{`) // git has no alternatives
	return p
}

// isIgnored judges a path from the top of the repository: the last pattern that matches decides.
func isIgnored(patterns []ignorePattern, file string, isFolder bool) bool {
	name := path.Base(file)
	for _, p := range slices.Backward(patterns) {
		subject := name
		if p.anchored {
			subject = file[len(p.prefix):]
		}
		if (isFolder || !p.onlyFolders) && doublestar.MatchUnvalidated(p.glob, subject) {
			return !p.negated
		}
	}
	return false
}
