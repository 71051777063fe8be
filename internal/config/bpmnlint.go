package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/model"
	"caselint/rules"
	"caselint/rules/diagram/bpmnlint"
)

// readBpmnlint reads a .bpmnlintrc. It sets bpmnlint's own rules, which are off unless it turns them on, and leaves ours alone.
func (r *reader) readBpmnlint(root *model.Node) {
	l, plugins := newLayer(), map[string]bool{}
	theirs, _ := bpmnlint.Preset("all")
	for name := range theirs {
		l.levels[name] = rules.Off
	}
	r.members(root) // bpmnlint ignores keys that it does not know, and so do we
	for _, item := range oneOrMore(root.Get("extends")) {
		name := r.text(&item)
		if plugin, ok := strings.CutPrefix(name, "plugin:"); ok {
			plugins[pluginOf(plugin)] = true
		} else if preset, ok := bpmnlint.Preset(strings.TrimPrefix(name, "bpmnlint:")); ok {
			maps.Copy(l.levels, preset)
		} else {
			r.fail(item.Span, Suggest(name, []string{"bpmnlint:recommended", "bpmnlint:correctness", "bpmnlint:all"}), "unknown config %q", name)
		}
	}
	for _, setting := range r.members(root.Get("rules")) {
		name := strings.TrimPrefix(setting.Key, "bpmnlint/")
		switch isOff := strings.EqualFold(setting.Text, "off") || setting.Text == "0"; {
		case isOff && !slices.Contains(r.ruleNames, name): // nor does bpmnlint look for a rule that is off
		case strings.Contains(name, "/"):
			plugins[pluginOf(name)] = true
		case r.isRule(name, setting.KeySpan):
			r.setRule(&l, name, &setting)
		}
	}
	r.file.layers = []layer{l}
	if len(plugins) > 0 {
		r.file.notes = append(r.file.notes, fmt.Sprintf("%s: the rules of these bpmnlint plugins are not run: %s",
			r.file.source.Path, strings.Join(slices.Sorted(maps.Keys(plugins)), ", ")))
	}
}

// pluginOf returns the package in the name of a plugin's rule or config.
func pluginOf(name string) string {
	if at := strings.LastIndexByte(name, '/'); at >= 0 {
		return name[:at]
	}
	return name
}
