// Package bpmn reads BPMN 2.0 XML into a [model.Definitions], in one pass over the text and one over its references.
package bpmn

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"caselint/model"
	"caselint/parse/text"
	"caselint/parse/xmlread"
)

// Parse reads the bytes of a BPMN file. The document holds every problem found, and all that could be read.
func Parse(path string, data []byte) *model.Document {
	doc := &model.Document{Format: model.FormatBPMN}
	if !decode(doc, path, data) {
		doc.Broken = true
		return doc
	}
	p := newParser(doc.Source.Text)
	isBPMN := p.root()
	p.Finish()
	doc.Problems = append(doc.Problems, p.Problems...)
	doc.Broken = p.Malformed || p.broken
	if isBPMN {
		p.link()
		doc.BPMN = p.defs
		p.defs.Compiled = p.isCompiled()
	}
	if !p.Malformed { // else what is missing may only have been lost
		doc.Problems = append(doc.Problems, p.problems...)
	}
	slices.SortStableFunc(doc.Problems, func(a, b model.Problem) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return doc
}

// decode sets the document's source, and reports whether its text is worth reading.
func decode(doc *model.Document, path string, data []byte) bool {
	encoding, at := declaredEncoding(data)
	if strings.HasPrefix(strings.ToUpper(encoding), "UTF-16") { // yet the declaration itself is in single bytes
		doc.Problems = append(doc.Problems, model.Problem{
			Kind: model.ProblemSyntax, Span: model.SpanOf(at, at+len(encoding)),
			Message: fmt.Sprintf("the file declares the encoding %q but is not saved in it", encoding),
			Help:    `declare encoding="UTF-8"`,
		})
		encoding = ""
	}
	source, problem := text.DecodeAs(path, data, encoding)
	doc.Source = source
	if problem == nil {
		return true
	}
	// Stray bytes of another encoding spoil a name at worst, so the rest is still checked.
	strayBytes := strings.HasPrefix(source.Text[problem.Span.Start:], string(utf8.RuneError))
	if strayBytes {
		problem.Help = `save the file as UTF-8, or declare the encoding that it has, such as encoding="windows-1252"`
	}
	doc.Problems = append(doc.Problems, *problem)
	return strayBytes
}

// declaredEncoding returns the encoding named in an XML declaration, and its offset.
func declaredEncoding(data []byte) (name string, offset int) {
	const longestDeclaration = 256
	if !bytes.HasPrefix(data, []byte("<?xml")) {
		return "", 0
	}
	declaration, _, _ := strings.Cut(string(data[:min(len(data), longestDeclaration)]), ">")
	_, rest, _ := strings.Cut(declaration, "encoding")
	quote := strings.IndexAny(rest, `"'`)
	if quote < 0 {
		return "", 0
	}
	name, _, _ = strings.Cut(rest[quote+1:], rest[quote:quote+1])
	return name, len(declaration) - len(rest) + quote + 1
}

// The namespaces that are read.
const (
	nsModel = xmlread.FirstNamespace + iota
	nsDiagram
	nsMaestro
	nsZeebe
	nsCamunda7 // and the engines that share its attributes
)

const modelURI = "http://www.omg.org/spec/BPMN/20100524/MODEL"

// identified is what an id stands for. Item is the value that holds Element, or nil if the model has no place for it.
type identified struct {
	Element *model.Element
	Item    any
}

type parser struct {
	*xmlread.Reader
	defs     *model.Definitions
	problems []model.Problem
	broken   bool
	elements int

	language string // the file's expressionLanguage
	imports  bool   // the file imports others, so a prefixed reference may lead out of it

	ids         map[string]identified
	expressions []*model.Expression // their language waits until every namespace has been seen
	ends        []*flowEnds         // of defs.Flows
	// Once all ids are known, first the links are made, then the steps that build on links.
	links, lastSteps []func()
	suggestions      suggestions

	nodes  slab[model.FlowNode]
	flows  slab[model.SequenceFlow]
	pairs  slab[flowEnds]
	points slab[model.Point]
	line   []model.Point // the waypoints of the edge being read
}

func newParser(source string) *parser {
	const bytesPerID = 400 // in a typical file
	expected := len(source) / bytesPerID
	if expected > 1000 { // growing so large a map costs more than counting
		beforeDiagram, _, _ := strings.Cut(source, "BPMNPlane")
		expected = min(strings.Count(beforeDiagram, `id="`), MaxElements)
	}
	p := &parser{defs: &model.Definitions{}, ids: make(map[string]identified, expected)}
	p.Reader = xmlread.New(source, p.namespace)
	return p
}

func (p *parser) namespace(uri string) xmlread.Namespace {
	switch uri {
	case modelURI:
		return nsModel
	case "http://www.omg.org/spec/BPMN/20100524/DI":
		return nsDiagram
	case "http://uipath.org/schema/bpmn":
		p.defs.Profile = model.ProfileMaestro
		return nsMaestro
	case "http://camunda.org/schema/zeebe/1.0":
		if p.defs.Profile == model.ProfileStandard {
			p.defs.Profile = model.ProfileZeebe
		}
		return nsZeebe
	case "http://camunda.org/schema/1.0/bpmn", "http://activiti.org/bpmn", "http://flowable.org/bpmn", "http://operaton.org/schema/1.0/bpmn":
		return nsCamunda7
	default:
		return xmlread.NoNamespace
	}
}

// nameIn returns the current element's name if it is in that namespace, else "".
// A prefix that is not declared has been reported, and is given the benefit of the doubt.
func (p *parser) nameIn(space xmlread.Namespace) string {
	if p.Space == space || p.Space == xmlread.Undeclared {
		return p.Local
	}
	return ""
}

// name returns the current element's name if it is one of the BPMN model, else "".
func (p *parser) name() string { return p.nameIn(nsModel) }

// isCompiled recognises a caseplan.json.bpmn by the node that evaluates the plan's rules.
func (p *parser) isCompiled() bool {
	return slices.ContainsFunc(p.defs.Nodes, func(n *model.FlowNode) bool {
		return n.Maestro != nil && (n.Maestro.Type == "Maestro.CaseRulesEvaluator" || n.ID == "CaseRulesEvaluatorNode")
	})
}

func (p *parser) report(kind model.ProblemKind, span model.Span, element, help, format string, args ...any) {
	p.problems = append(p.problems, model.Problem{
		Kind: kind, Span: span, Element: element, Message: fmt.Sprintf(format, args...), Help: help,
	})
}

// slab hands out zero values from chunks that grow, so that they cost few allocations and never move.
type slab[T any] struct {
	free []T
	made int
}

func (s *slab[T]) take(count int) []T {
	const smallest, largest = 8, 512
	if len(s.free) < count {
		s.free = make([]T, max(count, min(max(s.made/2, smallest), largest)))
		s.made += len(s.free)
	}
	taken := s.free[:count:count]
	s.free = s.free[count:]
	return taken
}

func (s *slab[T]) next() *T { return &s.take(1)[0] }
