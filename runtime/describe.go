package runtime

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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
		words = append(words, "that", e.Expression, "is", FormatValue(e.Value))
	case e.Type == model.EventChoose:
		list("flow", e.Flows)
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
		words = append(words, "with", FormatValues(e.Data))
	}
	return strings.Join(words, " ")
}

// FormatValues writes variables in the order of their names: `a = 1, b = "x"`.
func FormatValues(values map[string]any) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		parts = append(parts, name+" = "+FormatValue(values[name]))
	}
	return strings.Join(parts, ", ")
}

// FormatValue writes a value as JSON on one line, with keys in order.
func FormatValue(value any) string {
	text, err := json.Marshal(value, JSONOptions(), jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
	if err != nil {
		return fmt.Sprint(value)
	}
	return string(text)
}

// JSONOptions make a [Result], or any value that a run computes, marshal without fail and always alike.
// A number that is not finite becomes null, as in JavaScript.
func JSONOptions() json.Options {
	finite := json.MarshalToFunc(func(enc *jsontext.Encoder, number float64) error {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return enc.WriteToken(jsontext.Null)
		}
		return enc.WriteToken(jsontext.Float(number))
	})
	return json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), json.WithMarshalers(finite))
}
