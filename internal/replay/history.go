package replay

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"

	"caselint/model"
	"caselint/runtime"
	"caselint/scenario"
)

// history prints a run of the model that agrees with an export, as far as one does.
func (r *replayer) history(ctx context.Context) (bool, error) {
	explanation, instance, err := r.log.Explain(ctx, r.Model, r.Case)
	if err != nil {
		return false, err
	}
	result := runtime.Play(r.Model.Engine, &model.Scenario{Events: explanation.Events})
	result.Case = instance
	if r.JSON {
		line := struct {
			*runtime.Result
			History *scenario.Explanation `json:"history"`
		}{result, explanation}
		err = json.MarshalWrite(r.out, line, model.JSONOptions())
		fmt.Fprintln(r.out)
		return explanation.Explained, err
	}
	p := r.printer
	if explanation.Explained || len(explanation.Events) > 0 { // else no run agrees at all
		for i := range result.Steps {
			p.Step(&result.Steps[i])
		}
		fmt.Fprintln(r.out)
		p.State(&result.Snapshot)
	}
	switch {
	case explanation.Explained:
		p.Line(0, p.Style.Good, "The model explains this history.")
		p.Line(1, p.Style.Dim, "A history has no values or outside events: those above are one choice that fits.")
		return true, nil
	case explanation.Inconclusive:
		p.Line(0, p.Style.Bad, "No run that explains this history was found, though there are too many to try them all.")
	default:
		p.Line(0, p.Style.Bad, "The model does not explain this history.")
	}
	p.Line(1, nil, "%s:%d: %s", r.log.Name, explanation.Line, explanation.Reason)
	return false, nil
}
