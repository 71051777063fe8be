package report

import (
	"fmt"
	"hash/fnv"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"caselint/internal/term"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/rules"
)

// annotation is a finding as a code host wants it: on a file of the checkout, with a key that survives edits.
type annotation struct {
	*lint.Finding
	path        string // from the working directory, if the file is below that
	inArchive   bool   // then path is the archive's, and the finding's lines mean nothing in it
	message     string
	fingerprint string
}

// place returns where in the annotation's file a place of its finding is.
func (a annotation) place(p lint.Place) lint.Place {
	if a.inArchive {
		return lint.Place{Line: 1, Column: 1, EndLine: 1, EndColumn: 1}
	}
	return p
}

func annotations(r *lint.Report) iter.Seq[annotation] {
	here, _ := os.Getwd() // without it, absolute paths stay so
	return func(yield func(annotation) bool) {
		seen := map[string]int{}
		for f := range r.Findings() {
			a := annotation{Finding: f, message: term.Safe(f.Message)}
			var member string
			if a.path, member, a.inArchive = files.SplitArchive(f.File); a.inArchive {
				a.message = fmt.Sprintf("%s:%d:%d: %s", term.Safe(member), f.Line, f.Column, a.message)
			}
			if relative, err := filepath.Rel(here, a.path); err == nil && filepath.IsLocal(relative) {
				a.path = filepath.ToSlash(relative)
			}
			key := strings.Join([]string{a.path, member, f.Rule, f.Element}, "\x00")
			seen[key]++
			hash := fnv.New128a()
			fmt.Fprint(hash, key, "\x00", seen[key])
			a.fingerprint = fmt.Sprintf("%x", hash.Sum(nil))
			if !yield(a) {
				return
			}
		}
	}
}

// writeGitHub writes workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, r *lint.Report, _ Options) error {
	data := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	for a := range annotations(r) {
		at := a.place(a.Place)
		columns := ""
		if at.Line == at.EndLine { // GitHub refuses columns on several lines
			columns = fmt.Sprintf(",col=%d,endColumn=%d", at.Column, at.EndColumn)
		}
		fmt.Fprintf(w, "::%s file=%s,line=%d,endLine=%d%s,title=%s::%s\n",
			[...]string{rules.Info: "notice", rules.Warning: "warning", rules.Error: "error"}[a.Severity],
			property.Replace(term.Safe(a.path)), at.Line, at.EndLine, columns, property.Replace(a.Rule),
			data.Replace(strings.Join(append([]string{a.message}, details(a.Finding)...), "\n")))
	}
	return nil
}

// writeGitLab writes a Code Quality report.
func writeGitLab(w io.Writer, r *lint.Report, _ Options) error {
	type issue struct {
		Description string `json:"description"`
		CheckName   string `json:"check_name"`
		Fingerprint string `json:"fingerprint"`
		Severity    string `json:"severity"`
		Location    struct {
			Path  string `json:"path"`
			Lines struct {
				Begin int `json:"begin"`
				End   int `json:"end"`
			} `json:"lines"`
		} `json:"location"`
	}
	issues := []issue{}
	for a := range annotations(r) {
		i := issue{
			Description: a.message, CheckName: a.Rule, Fingerprint: a.fingerprint,
			Severity: [...]string{rules.Info: "info", rules.Warning: "minor", rules.Error: "major"}[a.Severity],
		}
		at := a.place(a.Place)
		i.Location.Path, i.Location.Lines.Begin, i.Location.Lines.End = a.path, at.Line, at.EndLine
		issues = append(issues, i)
	}
	return encodeJSON(w, issues)
}
