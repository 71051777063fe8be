package model

// Format is the syntax that a model is written in.
type Format string

// The formats of models.
const (
	FormatMaestroPlan Format = "caseplan" // Maestro's caseplan.json
	FormatYAMLPlan    Format = "yaml"     // *.case.yaml
	FormatBPMN        Format = "bpmn"     // BPMN 2.0 XML
)

// Kind is the notation of a model: "case" or "bpmn".
func (f Format) Kind() string {
	if f == FormatBPMN {
		return "bpmn"
	}
	return "case"
}

// Document is one model file, as far as it could be read. At most one of Plan and BPMN is set.
type Document struct {
	Source   *Source
	Format   Format
	Plan     *Plan
	BPMN     *Definitions
	Problems []Problem
	// Broken means that Problems kept the model from being read as its author meant it,
	// so it is neither run nor verified. Plan or BPMN may still hold the readable part.
	Broken bool
	// Foreign means that neither its content nor its name makes the file a model. It is also Broken.
	Foreign bool
}

// ProblemKind is the name of the rule that reports a [Problem].
type ProblemKind string

// The kinds of problem that reading a file can find.
const (
	ProblemSyntax           ProblemKind = "syntax"
	ProblemUnknownReference ProblemKind = "unknown-reference"
)

// Problem is a defect found while reading a file.
type Problem struct {
	Kind    ProblemKind
	Span    Span
	Element string // id of the element that holds it, if any
	Message string // the cause
	Help    string // the fix
	Related []Note
	Edits   []Edit // a mechanical repair that keeps the author's meaning, if there is one
}

// Note points at a place that helps to explain a finding.
type Note struct {
	Span    Span
	Message string
}

// Edit replaces a span of a file's text. An empty span inserts.
type Edit struct {
	Span    Span
	NewText string
}

// Element is what every named part of a model has.
type Element struct {
	ID          string // in a YAML plan, the name
	Name        string
	Description string
	Span        Span // the whole element
	NameSpan    Span // the short place that findings point at: its name or id
}

// Label is how people are told of the element: its name, or failing that its id.
func (e *Element) Label() string {
	if e.Name != "" {
		return e.Name
	}
	return e.ID
}

// Language says how the text of an [Expression] is read. Its values are those of expr.Language.
type Language string

// The expression languages.
const (
	LanguageCEL     Language = "cel"     // YAML plans
	LanguageMaestro Language = "maestro" // a literal, or "=js:…", "=vars.x" and the other forms that start with "="
	LanguageJUEL    Language = "juel"    // "${…}", "#{…}" or no prefix, in BPMN
	LanguageFEEL    Language = "feel"    // "=…" in Camunda 8 files
	LanguageOpaque  Language = "opaque"  // anything else; never evaluated
)

// Expression is a guard, a condition or a computed value, as written, prefix included.
type Expression struct {
	Text     string
	Language Language
	Span     Span
}
