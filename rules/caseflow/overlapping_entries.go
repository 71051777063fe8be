package caseflow

import (
	"slices"

	analysis "caselint/analyze/cases"
	"caselint/rules"
	"caselint/runtime/cases"
)

const overlapExample = `
case: Loan
fields:
  amount: {type: number, input: true}
complete:
  - when: {stageCompleted: Fast track}
  - when: {stageCompleted: Committee}
stages:
  - name: Fast track
    tasks: [{name: Approve}]
    entry: [{when: CaseStarted, if: amount <= 5000}]
  - name: Committee
    tasks: [{name: Vote}]
`

var overlappingEntries = &rules.Rule{
	Name:     "overlapping-entries",
	Severity: rules.Warning,
	Preset:   rules.Strict,
	Formats:  rules.Plans,
	Verifies: true,
	Covers:   []string{"U13"},
	Summary:  "One event enters two stages that look like alternatives.",
	Why: "Every stage whose entry fires is entered; branches exclude each other only through their guards. " +
		"Two stages look like alternatives if their guards read the same field, or if both are secondary.",
	Bad:   rules.Example{Text: overlapExample + "    entry: [{when: CaseStarted, if: amount >= 5000}]\n"},
	Good:  rules.Example{Text: overlapExample + "    entry: [{when: CaseStarted, if: amount > 5000}]\n"},
	Check: checkOverlappingEntries,
}

func checkOverlappingEntries(p *rules.Pass) {
	f := factsOf(p)
	if f == nil {
		return
	}
	type pair struct{ first, second int32 } // groups
	firstOfEach(f, func(site analysis.Site, e cases.Effect) (pair, bool) {
		if e.Kind != cases.EnteredStage {
			return pair{}, false
		}
		first := site.Effects[slices.IndexFunc(site.Effects, func(other cases.Effect) bool { return other == e || f.areAlternatives(other, e) })]
		return pair{first.Group, e.Group}, first != e
	}, func(groups pair, site analysis.Site, e cases.Effect) bool {
		first, second := f.Groups[groups.first].Condition, f.Groups[groups.second].Condition
		f.reportRule(p, second, "stages %q and %q are both entered when %s", f.Stages[first.Stage].Label(), f.Stages[second.Stage].Label(), f.DescribeSignal(e.Signal)).
			Helpf("if only one should run, give their entries guards that exclude each other").
			Notef(first.NameSpan, "this entry fires too").Show(f.space.Show(site))
		return true
	})
}

func (f *facts) areAlternatives(a, b cases.Effect) bool {
	if a.Kind != cases.EnteredStage || a.Signal != b.Signal || a.Subject == b.Subject || a.Group == b.Group {
		return false
	}
	if f.Stages[a.Subject].Secondary && f.Stages[b.Subject].Secondary {
		return true
	}
	for _, guard := range f.Groups[a.Group].Guards {
		for _, other := range f.Groups[b.Group].Guards {
			if guard.Text != other.Text && slices.ContainsFunc(guard.Args, func(field int) bool { return slices.Contains(other.Args, field) }) {
				return true
			}
		}
	}
	return false
}
