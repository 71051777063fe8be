package config

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/atomicfile"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/model"
	"caselint/rules/catalog"
)

const template = `# Settings for caselint, for the models in this folder and below. Every key is optional.
version: 1

# recommended: defects only. strict: also risks and the vendor's advice. all: also matters of taste.
preset: recommended

# Levels are off, info, warning and error. "caselint rules" lists the rules.
%s
# ignore:
#   - drafts/

# overrides:
#   - files: legacy/**
#     rules:
#       unreachable-stage: info

# suppress:
#   - rule: task-never-starts
#     element: Send reminder
#     files: claim.case.yaml
#     reason: switched on in the next release

# The only values that a variable can have, where the model does not say.
# values:
#   decision: [approve, reject]

# house-rules:
#   - name: human-task-needs-sla
#     each: task
#     where: task.type == "human"
#     require: stage.hasSla
#     message: a human task must sit in a stage with an SLA

# properties:
#   - name: no-pay-when-denied
#     files: claim.case.yaml
#     never: tasks["Pay"] == "running" && adjusterDecision == "deny"
`

// Init writes a commented config file in a folder that has none, and returns its path.
// It carries over the levels of a .bpmnlintrc there, which the new file would otherwise put out of use.
func Init(folder string) (string, error) {
	for _, name := range []string{Name, shortName} {
		if _, err := os.Lstat(filepath.Join(folder, name)); err == nil {
			return "", fmt.Errorf("%s exists already; edit it, or remove it first", filepath.Join(folder, name))
		}
	}
	levels := "# rules:\n#   unreachable-stage: error\n"
	theirs := filepath.Join(folder, bpmnlintName)
	if data, err := files.Read(theirs); err == nil {
		file, err := Parse(theirs, data)
		if err != nil {
			return "", err
		}
		levels = "# These come from " + bpmnlintName + ", which caselint no longer reads.\nrules:\n" + levelLines(file.For(""))
	}
	path := filepath.Join(folder, Name)
	return path, atomicfile.Write(path, fmt.Appendf(nil, template, levels))
}

func levelLines(config *lint.Config) string {
	var lines strings.Builder
	for _, name := range slices.Sorted(maps.Keys(config.Levels)) {
		level, rule, options := config.Levels[name], catalog.Find(name), maps.Clone(config.RuleOptions[name])
		// bpmnlint passes over an option that it does not know, and our own config refuses one.
		maps.DeleteFunc(options, func(key string, _ any) bool { return !slices.Contains(rule.Options, key) })
		if len(options) > 0 {
			fmt.Fprintf(&lines, "  %s: [%s, %s]\n", name, level, model.FormatValue(options))
		} else if level != new(lint.Config).Level(rule) {
			fmt.Fprintf(&lines, "  %s: %s\n", name, level)
		}
	}
	return lines.String()
}
