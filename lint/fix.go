package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/text"
	"caselint/rules"
)

const (
	// maxFixPasses bounds the rounds of [Mend]. A later round makes the repairs that overlapped, or that an earlier one revealed.
	maxFixPasses = 10
	// maxSuggestions is how many suggestions of one file are tried, as each costs a whole check. The rest are not offered.
	maxSuggestions = 6
)

// Mended is a model after its mechanical repairs.
type Mended struct {
	Before, After string // its text
	Data          []byte // After, in the encoding of the original, with its byte-order mark
	Repairs       int
}

// Mend makes every repair that keeps the author's meaning. It returns nil if there is none. It writes no file.
func Mend(ctx context.Context, in Input) (mended *Mended, err error) {
	defer recoverTo(&err, in.Path)
	c := check(ctx, in)
	result := Mended{Before: c.doc.Source.Text, After: c.doc.Source.Text}
	for range maxFixPasses {
		edits, repairs := c.repairs()
		if repairs == 0 {
			break
		}
		if !c.savesUnchanged() {
			return nil, fmt.Errorf("cannot fix %s: it is not valid in its encoding, so saving it would change other text", in.Path)
		}
		next, err := c.edited(edits)
		if err != nil {
			return nil, fmt.Errorf("cannot fix %s: %w", in.Path, err)
		}
		if next.doc.Broken && !c.doc.Broken {
			return nil, fmt.Errorf("cannot fix %s: a repair would break it; please report this", in.Path)
		}
		c, result.After, result.Data = next, next.doc.Source.Text, next.Data
		result.Repairs += repairs
	}
	if result.After == result.Before || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return &result, nil
}

func (c *checker) savesUnchanged() bool {
	data, err := text.Encode(c.doc.Source, c.doc.Source.Text)
	return err == nil && slices.Equal(data, c.Data)
}

// repairs picks each finding's first mechanical fix, unless it touches one that is already picked.
func (c *checker) repairs() (edits []model.Edit, count int) {
	taken := make([]bool, len(c.doc.Source.Text)+1)
	touches := func(e model.Edit) bool { return slices.Contains(taken[e.Span.Start:e.Span.End+1], true) }
	for _, r := range c.found {
		at := slices.IndexFunc(r.Fixes, func(fix rules.Fix) bool { return !fix.ChangesBehaviour })
		if at < 0 || slices.ContainsFunc(r.Fixes[at].Edits, touches) {
			continue
		}
		for _, edit := range r.Fixes[at].Edits {
			for i := edit.Span.Start; i <= edit.Span.End; i++ {
				taken[i] = true
			}
		}
		edits, count = append(edits, r.Fixes[at].Edits...), count+1
	}
	return edits, count
}

// edited checks the model as it would be after some edits.
func (c *checker) edited(edits []model.Edit) (*checker, error) {
	source := c.doc.Source
	edits = withLineEndsOf(source, edits)
	slices.SortStableFunc(edits, func(a, b model.Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	var after strings.Builder
	var done int32
	for _, edit := range edits {
		after.WriteString(source.Text[done:edit.Span.Start])
		after.WriteString(edit.NewText)
		done = edit.Span.End
	}
	after.WriteString(source.Text[done:])
	in := c.Input
	var err error
	if in.Data, err = text.Encode(source, after.String()); err != nil {
		return nil, err
	}
	return check(c.ctx, in), nil
}

// withLineEndsOf returns a copy of the edits whose new lines end as the file's first does.
func withLineEndsOf(source *model.Source, edits []model.Edit) []model.Edit {
	edits = slices.Clone(edits)
	if strings.HasPrefix(source.Text[source.Line(1).End:], "\r\n") {
		for i := range edits {
			edits[i].NewText = strings.ReplaceAll(strings.ReplaceAll(edits[i].NewText, "\r\n", "\n"), "\n", "\r\n")
		}
	}
	return edits
}

// dropUnprovenSuggestions keeps a fix that changes behaviour only if a check of the edited model bears it out.
func (c *checker) dropUnprovenSuggestions() {
	tried := 0
	for _, r := range c.found {
		r.Fixes = slices.DeleteFunc(r.Fixes, func(fix rules.Fix) bool {
			if !fix.ChangesBehaviour {
				return false
			}
			tried++
			// If the search of this model was cut short, so would that of the edited one be.
			return c.Quick || tried > maxSuggestions || !c.conclusive(r.Rule.Name) || !c.cures(r, fix)
		})
	}
}

// cures reports whether a fix removes a finding and brings no new error.
func (c *checker) cures(finding *rated, fix rules.Fix) bool {
	after, err := c.edited(fix.Edits)
	if err != nil || !after.conclusive(finding.Rule.Name) {
		return false
	}
	alike, errorsBefore := 0, map[rules.Key]int{}
	for _, r := range c.found {
		if r.key() == finding.key() {
			alike++
		}
		if r.severity == rules.Error {
			errorsBefore[r.key()]++
		}
	}
	for _, r := range after.found {
		if r.key() == finding.key() {
			alike--
		}
		if r.severity == rules.Error {
			if errorsBefore[r.key()]--; errorsBefore[r.key()] < 0 {
				return false
			}
		}
	}
	return alike > 0
}
