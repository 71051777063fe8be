package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"caselint/internal/config"
	"caselint/parse"
	"caselint/parse/eventlog"
	"caselint/rules/catalog"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// read gives the real parser's complaints about a document.
func read(name string, document any) (err error) {
	data := must(json.Marshal(document))
	switch name {
	case "plan":
		for _, problem := range parse.Model("a.case.yaml", data).Problems {
			err = errors.Join(err, fmt.Errorf("%s; %s", problem.Message, problem.Help))
		}
	case "scenario":
		err = eventlog.ParseScenario("a.scenario.json", data).Err()
	default:
		_, err = config.Parse(config.Name, data)
	}
	return err
}

func load(text []byte) (document any) {
	must(0, yaml.Unmarshal(text, &document))
	return document
}

func compile(name string) (*jsonschema.Schema, string) {
	var text bytes.Buffer
	must(0, Write(&text, name))
	compiler := jsonschema.NewCompiler()
	must(0, compiler.AddResource(name+".json", load(text.Bytes())))
	return compiler.MustCompile(name + ".json"), text.String()
}

// stranger is a key or a word that no format knows.
const stranger = "qqqqqq"

// variations calls visit with each document that differs from a given one in one place.
func variations(value any, replacements []any, path string, visit func(path string, changed any)) {
	for _, other := range replacements {
		visit(fmt.Sprintf("%s = %v", path, other), other)
	}
	switch value := value.(type) {
	case []any:
		for i := range value {
			variations(value[i], replacements, fmt.Sprintf("%s[%d]", path, i), func(path string, item any) {
				visit(path, slices.Replace(slices.Clone(value), i, i+1, item))
			})
		}
	case object:
		with := func(key string, member any) object {
			changed := maps.Clone(value)
			changed[key] = member
			return changed
		}
		visit(path+" with a new key", with(stranger, "off"))
		for key := range value {
			without := maps.Clone(value)
			delete(without, key)
			visit(path+" without "+key, without)
			variations(value[key], replacements, path+"."+key, func(path string, member any) { visit(path, with(key, member)) })
		}
	}
}

// keysOf lists the keys that a schema names, at any depth.
func keysOf(schema any) (keys []string) {
	switch schema := schema.(type) {
	case []any:
		for _, item := range schema {
			keys = append(keys, keysOf(item)...)
		}
	case object:
		for keyword, member := range schema {
			if properties, ok := member.(object); ok && keyword == "properties" {
				keys = slices.AppendSeq(keys, maps.Keys(properties))
				member = slices.Collect(maps.Values(properties))
			}
			keys = append(keys, keysOf(member)...)
		}
	}
	return keys
}

func TestSchemasAgreeWithTheParsers(t *testing.T) {
	choices := regexp.MustCompile(`use one of ([\w$, -]+)`)
	for _, name := range Names() {
		schema, text := compile(name)
		sampleText := must(os.ReadFile(filepath.Join("testdata", name+".yaml")))
		sample, raw := load(sampleText), load(must(files.ReadFile(name+".json")))
		if err := errors.Join(read(name, sample), schema.Validate(sample)); err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		for _, key := range keysOf(raw) {
			if !bytes.Contains(sampleText, []byte(key+":")) {
				t.Errorf("%s: the sample lacks the key %s", name, key)
			}
		}
		variations(sample, []any{stranger, 7, true, []any{}, object{}}, name, func(path string, changed any) {
			refusal, invalid := read(name, changed), schema.Validate(changed)
			switch {
			case refusal == nil && invalid != nil:
				t.Errorf("%s: only the schema refuses it", path)
			case refusal != nil && !strings.Contains(refusal.Error(), "bad condition"): // no schema can read CEL
				// What the parser offers in place of a wrong word is all that it knows there.
				for _, offer := range choices.FindAllStringSubmatch(refusal.Error(), -1) {
					for word := range strings.SplitSeq(offer[1], ", ") {
						if !strings.Contains(text, `"`+word+`"`) {
							t.Errorf("%s: the schema lacks %q", path, word)
						}
					}
					if invalid == nil && !strings.Contains(path, ".action") { // an action has many spellings
						t.Errorf("%s: only the parser refuses it: %v", path, refusal)
					}
				}
			}
		})
	}
}

func TestExamplesAreValid(t *testing.T) {
	examples := map[string][][]byte{}
	for name, pattern := range map[string]string{"plan": "*.case.yaml", "scenario": "*.scenario.*"} {
		for _, path := range must(filepath.Glob(filepath.Join("..", "..", "examples", pattern))) {
			examples[name] = append(examples[name], must(os.ReadFile(path)))
		}
	}
	examples["config"] = append(examples["config"], must(os.ReadFile(must(config.Init(t.TempDir())))))
	for _, rule := range catalog.All() {
		if file, text := rule.Good.File(); strings.HasSuffix(file, ".yaml") && text != "" {
			examples["plan"] = append(examples["plan"], []byte(text))
		}
	}
	for _, name := range Names() {
		schema, _ := compile(name)
		for _, text := range examples[name] {
			if err := schema.Validate(load(text)); err != nil {
				t.Errorf("%s\n%v", text, err)
			}
		}
	}
}
