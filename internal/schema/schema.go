// Package schema holds the JSON Schemas of caselint's own formats.
package schema

import (
	"embed"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"caselint/rules/catalog"
)

//go:embed *.json
var files embed.FS

type object = map[string]any

// Names lists the formats that have a schema.
func Names() []string { return []string{"plan", "scenario", "config"} }

// Write prints the schema of a format.
func Write(w io.Writer, name string) error {
	data, err := files.ReadFile(name + ".json")
	if err != nil {
		return fmt.Errorf("there is no schema %q; use one of %s", name, strings.Join(Names(), ", "))
	}
	var schema object
	if err := json.Unmarshal(data, &schema); err != nil {
		return err
	}
	if name == "config" {
		known := object{}
		for _, rule := range catalog.All() {
			known[rule.Name] = object{"description": rule.Summary, "allOf": []object{{"$ref": "#/definitions/setting"}}}
		}
		schema["properties"].(object)["rules"].(object)["properties"] = known
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(schema)
}
