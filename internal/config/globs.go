package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"caselint/model"
)

// maxAlternatives bounds the {a,b} groups of a glob, as each multiplies the cost of a match.
const maxAlternatives = 4

// globs match paths from a config file's folder.
type globs []string

func (g globs) match(path string) bool {
	return slices.ContainsFunc(g, func(glob string) bool { return doublestar.MatchUnvalidated(glob, path) })
}

// include is match for a `files` key, whose absence means every file.
func (g globs) include(path string) bool { return g == nil || g.match(path) }

// globs reads one glob or a list. As in .gitignore, one without a slash matches at any depth, and a folder stands for all in it.
func (r *reader) globs(node *model.Node) (all globs) {
	for _, item := range oneOrMore(node) {
		glob := strings.TrimSuffix(strings.ReplaceAll(r.text(&item), `\`, "/"), "/")
		switch {
		case strings.HasPrefix(glob, "!"):
			r.fail(item.Span, "list what should match instead", "a glob cannot be negated")
		case strings.Count(glob, "{") > maxAlternatives:
			r.fail(item.Span, "split it into several", "a glob can have at most %d {…} groups", maxAlternatives)
		case !doublestar.ValidatePattern(glob):
			r.fail(item.Span, "close each [ and {", "%q is not a valid glob", glob)
		case !strings.Contains(glob, "/"):
			glob = "**/" + glob
		}
		all = append(all, strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")+"/**")
	}
	return all
}

// files reads the `files` key of an entry.
func (r *reader) files(entry *model.Node) globs {
	node := entry.Get("files")
	all := r.globs(node)
	if node != nil && all == nil {
		r.fail(node.KeySpan, "give a glob", `"files" is empty`)
	}
	return all
}
