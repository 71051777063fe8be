package replay

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"caselint/model"
	"caselint/runtime"
)

// fill gives every field a value, so that a field which is added to a result cannot be missed.
func fill(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		v.SetString("a \"b\"\n<é>\xff")
	case reflect.Int:
		v.SetInt(7)
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Interface:
		if v.NumMethod() == 0 {
			v.Set(reflect.ValueOf([]any{1.5, math.NaN()}))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem())
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0))
	case reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for _, key := range []string{"z", "a"} {
			value := reflect.New(v.Type().Elem()).Elem()
			fill(value)
			v.SetMapIndex(reflect.ValueOf(key), value)
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[time.Time]() {
			v.Set(reflect.ValueOf(time.Date(2030, 1, 2, 3, 4, 5, 600, time.UTC)))
			return
		}
		for _, field := range v.Fields() {
			fill(field)
		}
	default:
	}
}

func TestEncoderAgreesWithMarshalling(t *testing.T) {
	var full runtime.Result
	fill(reflect.ValueOf(&full).Elem())
	plain := runtime.Result{Snapshot: model.Snapshot{
		Stages:    map[string]model.ElementState{"a": model.Active, "b": model.Exited},
		Variables: map[string]any{"n": nil, "b": false, "s": "", "x": 1e21, "y": math.Inf(1), "z": 3.0},
	}}
	encoder := resultEncoder{options: model.JSONOptions()}
	for _, result := range []*runtime.Result{&full, &plain, {}} {
		want, err := json.Marshal(result, model.JSONOptions())
		if got := encoder.encode(result); err != nil || string(got) != string(want)+"\n" {
			t.Errorf("got  %swant %s (%v)", got, want, err)
		}
	}
}
