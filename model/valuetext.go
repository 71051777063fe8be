package model

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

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

// JSONOptions make any value that a run computes marshal without fail and always alike.
// A number that is not finite becomes null, as in JavaScript.
func JSONOptions() json.Options { return jsonOptions() }

var jsonOptions = sync.OnceValue(func() json.Options {
	finite := json.MarshalToFunc(func(enc *jsontext.Encoder, number float64) error {
		if math.IsNaN(number) || math.IsInf(number, 0) {
			return enc.WriteToken(jsontext.Null)
		}
		return enc.WriteToken(jsontext.Float(number))
	})
	return json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true), json.WithMarshalers(finite))
})
