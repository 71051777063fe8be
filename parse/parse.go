// Package parse turns the bytes of a model file into a [model.Document].
package parse

import (
	"bytes"
	"path/filepath"
	"strings"

	"caselint/model"
	"caselint/parse/bpmn"
	"caselint/parse/caseplan"
	"caselint/parse/internal/lower"
	"caselint/parse/text"
	"caselint/parse/tree"
	"caselint/parse/yamlplan"
)

// Model reads a case plan or a BPMN file. Its content decides the format; the name counts only where that does not.
// The document is never nil. If the file is no model at all, it is Foreign.
func Model(path string, data []byte) *model.Document {
	named := FormatByName(path)
	if isXML(data) {
		return readBPMN(path, data, named)
	}
	src, undecodable := text.Decode(path, data)
	file, problems := tree.Parse(src)
	if undecodable != nil && !strings.HasPrefix(src.Text[undecodable.Span.Start:], "\uFFFD") {
		problems = nil // the text was cut short
	}
	if undecodable != nil {
		problems = append(problems, *undecodable)
	}
	var doc *model.Document
	switch format := formatByContent(src, file, named, len(problems) > 0); {
	case format == "":
		return foreign(src, problems)
	case format == model.FormatBPMN:
		return readBPMN(path, data, named)
	case file == nil:
		doc = &model.Document{Source: src, Format: format}
	case format == model.FormatYAMLPlan:
		doc = yamlplan.Lower(src, file, len(problems) > 0)
	default:
		if doc = caseplan.Lower(src, file); len(problems) > 0 {
			doc.Problems = nil // what seems to be missing may only have been lost
		}
	}
	if len(problems) > 0 {
		doc.Problems, doc.Broken = lower.InFileOrder(append(problems, doc.Problems...)), true
	}
	return doc
}

// IsModelName reports whether a search of a folder takes a file of this name for a model.
func IsModelName(path string) bool { return FormatByName(path) != "" }

// FormatByName returns the format that a file's name suggests, or "".
func FormatByName(path string) model.Format {
	switch name := strings.ToLower(filepath.Base(path)); {
	case name == "caseplan.json", name == "caseplan.case":
		return model.FormatMaestroPlan
	case strings.HasSuffix(name, ".case.yaml"), strings.HasSuffix(name, ".case.yml"):
		return model.FormatYAMLPlan
	case strings.HasSuffix(name, ".bpmn"), strings.HasSuffix(name, ".bpmn20.xml"):
		return model.FormatBPMN
	default:
		return ""
	}
}

func formatByContent(src *model.Source, file *model.Node, named model.Format, partial bool) model.Format {
	switch {
	case caseplan.Recognises(file) && strings.HasPrefix(src.Slice(file.Span), "{"):
		return model.FormatMaestroPlan
	case yamlplan.Recognises(file):
		return model.FormatYAMLPlan
	case named == "" && partial && tree.IsJSON(src) && strings.Contains(src.Text, `"case-management:`):
		return model.FormatMaestroPlan
	default:
		return named
	}
}

// isXML looks at the first character, in any encoding. The markers of a merge conflict start with "<" too.
func isXML(data []byte) bool {
	const blanksAndByteOrderMarks = " \t\r\n\x00\xEF\xBB\xBF\xFE\xFF"
	for i, b := range data {
		if strings.IndexByte(blanksAndByteOrderMarks, b) < 0 {
			return b == '<' && !bytes.HasPrefix(data[i:], []byte("<<"))
		}
	}
	return false
}

func readBPMN(path string, data []byte, named model.Format) *model.Document {
	doc := bpmn.Parse(path, data)
	doc.Foreign = doc.BPMN == nil && named == ""
	return doc
}

// foreign explains a file that is no model. If it is malformed, that may be why.
func foreign(src *model.Source, problems []model.Problem) *model.Document {
	problem := model.Problem{
		Kind: model.ProblemSyntax, Message: "the file is neither a case plan nor BPMN",
		Help: `a YAML plan has the keys "case" and "stages", a Maestro plan has "nodes", and BPMN has <definitions>`,
	}
	if len(problems) > 0 {
		problem.Related = []model.Note{{Span: problems[0].Span, Message: problems[0].Message}}
	}
	doc := &model.Document{Source: src, Format: model.FormatYAMLPlan, Problems: []model.Problem{problem}, Broken: true, Foreign: true}
	if tree.IsJSON(src) {
		doc.Format = model.FormatMaestroPlan
	}
	return doc
}
