package plan

import (
	"caselint/model"
	"caselint/rules"
)

var unreachableSLA = &rules.Rule{
	Name:     "unreachable-sla",
	Severity: rules.Warning,
	Formats:  rules.Plans,
	Summary:  "An SLA comes after one that always applies.",
	Why:      "The first entry whose condition holds is the one that applies (C30), so the default goes last.",
	Covers:   []string{"V24", "D3"},
	Bad:      rules.Example{Text: yamlReview + "    sla:\n      - {within: P5D}\n      - {within: P1D, if: amount > 1000}\n"},
	Good:     rules.Example{Text: yamlReview + "    sla:\n      - {within: P1D, if: amount > 1000}\n      - {within: P5D}\n"},
	Check: func(p *rules.Pass) {
		defaults := map[int]*model.SLA{}
		for i := range p.Plan.SLAs {
			sla := &p.Plan.SLAs[i]
			if always := defaults[sla.Stage]; always != nil {
				p.ReportAtf(sla.NameSpan, slaOwner(p, sla), "this SLA of %s never applies", stageOrCase(p, sla.Stage)).
					Notef(always.NameSpan, "this one comes first and always does").Helpf("give the earlier one a condition, or move it to the end")
			} else if sla.Guard == nil {
				defaults[sla.Stage] = sla
			}
		}
	},
}
