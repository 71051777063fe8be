package config

import (
	"path/filepath"
	"slices"
	"strings"

	"caselint/lint"
	"caselint/model"
	"caselint/parse/text"
	"caselint/parse/tree"
	"caselint/rules"
	"caselint/rules/catalog"
	"caselint/runtime"
)

// version is that of the file format. It rises only if older releases would misread a file.
const version = 1

// Parse reads a config file of ours or, if it is named so or has `extends`, of bpmnlint's. Its error is an [*Error].
func Parse(path string, data []byte) (*File, error) {
	source, problem := text.Decode(path, data)
	if problem != nil {
		return nil, &Error{source, []model.Problem{*problem}}
	}
	root, problems := tree.Parse(source)
	r := reader{file: &File{source: source}, ruleNames: catalog.Names(), problems: problems}
	name := filepath.Base(path)
	switch {
	case len(problems) > 0:
	case strings.Contains(name, "bpmnlint") || root.Get("extends") != nil && !strings.Contains(name, "caselint"):
		r.readBpmnlint(root)
	default:
		r.read(root)
	}
	if len(r.problems) > 0 {
		return nil, &Error{source, r.problems}
	}
	return r.file, nil
}

func (r *reader) read(root *model.Node) {
	if given := r.positive(root.Get("version")); given > version {
		r.fail(root.Get("version").Span, "upgrade caselint", "this config is of version %d, and this caselint reads version %d", given, version)
		return
	}
	layerKeys := []string{"preset", "rules", "values", "error-precedence", "limits"}
	r.only(root, slices.Concat(layerKeys, []string{"version", "ignore", "overrides", "suppress", "house-rules", "properties", "$schema"})...)
	f := r.file
	f.ignore = r.globs(root.Get("ignore"))
	// The user's own rules come first, as the other keys may name them.
	for _, entry := range r.items(root.Get("house-rules")) {
		f.houseRules = append(f.houseRules, r.houseRule(&entry))
	}
	for _, entry := range r.items(root.Get("properties")) {
		f.properties = append(f.properties, r.property(&entry))
	}
	f.layers = []layer{r.layer(root)}
	for _, entry := range r.items(root.Get("overrides")) {
		r.only(&entry, append(layerKeys, "files")...)
		r.needs(&entry, "override", "files")
		f.layers = append(f.layers, r.layer(&entry))
	}
	for _, entry := range r.items(root.Get("suppress")) {
		f.suppressions = append(f.suppressions, r.suppression(&entry))
	}
}

func (r *reader) layer(node *model.Node) layer {
	l := newLayer()
	l.files = r.files(node)
	if preset, ok := rules.ParsePreset(r.choice(node.Get("preset"), "preset", PresetNames()...)); ok {
		l.preset = &preset
	}
	for _, setting := range r.members(node.Get("rules")) {
		if r.isRule(setting.Key, setting.KeySpan) {
			r.setRule(&l, setting.Key, &setting)
			r.checkOptions(&setting)
		}
	}
	for _, variable := range r.members(node.Get("values")) {
		if len(variable.Items()) == 0 {
			r.fail(variable.KeySpan, "write them as [a, b]", "the values of %q must be a list of at least one", variable.Key)
			continue
		}
		l.values[variable.Key] = variable.Value().([]any)
	}
	l.precedence = runtime.ErrorPrecedence(r.choice(node.Get("error-precedence"), "order", string(runtime.Innermost), string(runtime.SubprocessFirst)))
	r.only(node.Get("limits"), "max-states")
	l.maxStates = r.positive(node.Get("limits", "max-states"))
	return l
}

// PresetNames lists the presets, smallest first.
func PresetNames() []string {
	return []string{rules.Recommended.String(), rules.Strict.String(), rules.All.String()}
}

func (r *reader) suppression(entry *model.Node) *suppression {
	r.only(entry, "rule", "element", "files", "reason")
	r.needs(entry, "suppression", "rule", "reason")
	r.text(entry.Get("reason"))
	s := &suppression{
		Suppression: lint.Suppression{Rule: r.text(entry.Get("rule")), Element: r.text(entry.Get("element"))},
		files:       r.files(entry),
	}
	if s.Rule != "" {
		s.span = entry.Get("rule").Span
		if r.isRule(s.Rule, s.span) && s.Element == "" && s.files == nil {
			r.fail(entry.Span, "add one, or turn the rule off under `rules`", `this suppression has neither "element" nor "files"`)
		}
	}
	return s
}
