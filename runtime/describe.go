package runtime

import (
	"cmp"
	"strconv"
	"strings"

	"caselint/model"
)

// Describe words an event for people, with names in place of ids: `complete "Check policy" with policyValid = false`.
func Describe(engine Engine, e *model.Event) string {
	words := []string{string(e.Type)}
	if subject := cmp.Or(e.Task, e.Stage, e.Element, e.Name, e.Process); subject != "" {
		words = append(words, strconv.Quote(Label(engine, subject)))
	}
	list := func(word string, ids []string) {
		if len(ids) == 0 {
			return
		}
		labels := make([]string, len(ids))
		for i, id := range ids {
			labels[i] = strconv.Quote(Label(engine, id))
		}
		words = append(words, word, strings.Join(labels, ", "))
	}
	switch {
	case e.Type == model.EventAdvance && e.By != "":
		words = append(words, "by", e.By)
	case e.Type == model.EventAssume:
		words = append(words, "that", e.Expression, "is", model.FormatValue(e.Value))
	case e.Type == model.EventChoose:
		list("flow", e.Flows)
	case e.Expectation != nil:
		words = append(words, model.FormatValue(e.Expectation))
	case e.Error != "":
		words = append(words, "on error", e.Error)
	case e.Decision != nil:
		list("enter", e.Enter)
		list("complete", e.Complete)
		list("exit", e.Exit)
		list("run", e.Run)
		list("cancel", e.Cancel)
		if e.Close != "" {
			words = append(words, "close as", string(e.Close))
		}
		if e.Escalate {
			words = append(words, "to hand over to a person")
		}
	}
	if len(e.Data) > 0 {
		words = append(words, "with", model.FormatValues(e.Data))
	}
	return strings.Join(words, " ")
}
