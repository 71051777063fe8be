// Package rules defines what a rule is. The rules themselves, one to a file, are in the
// sub-packages, and rules/catalog lists them all.
package rules

import "caselint/model"

// Severity is how much a finding matters.
type Severity uint8

// The severities, least first.
const (
	Off Severity = iota
	Info
	Warning
	Error
)

func (s Severity) String() string { return [...]string{"off", "info", "warning", "error"}[s] }

// Preset is a set of rules. Each holds those of the one before.
type Preset uint8

// The presets.
const (
	Recommended Preset = iota // defects only
	Strict                    // also risks and the vendor's advice
	All                       // also matters of taste
)

func (p Preset) String() string { return [...]string{"recommended", "strict", "all"}[p] }

// Formats is a set of model formats.
type Formats uint8

// The formats that a rule can apply to.
const (
	MaestroPlans Formats = 1 << iota
	YAMLPlans
	BPMN

	Plans     = MaestroPlans | YAMLPlans
	AnyFormat = Plans | BPMN
)

// Has reports whether the set holds a format.
func (f Formats) Has(format model.Format) bool {
	switch format {
	case model.FormatMaestroPlan:
		return f&MaestroPlans != 0
	case model.FormatYAMLPlan:
		return f&YAMLPlans != 0
	default:
		return f&BPMN != 0
	}
}

// Rule is one check, with everything that help, reference pages, SARIF and hovers say of it.
// It is declared as a literal of constants, so that it costs nothing at start-up.
type Rule struct {
	Name     string
	Severity Severity // its level when it is on
	Preset   Preset   // the smallest preset that has it on
	Formats  Formats
	Summary  string // one sentence that names the defect
	Why      string // what goes wrong, and what to do
	// Covers lists the checks of other tools that it replaces: "V7", "U3", "MC-BPMN-STALE", "B39:FAKE_JOIN", "bpmnlint:fake-join".
	Covers []string
	// Options lists the keys of the settings that a config may give it.
	Options []string
	// Bad must give a finding of this rule and Good must not. Both are shown to users.
	Bad, Good Example
	// Verifies is set if the check asks for the state space. Editors run such rules after the others.
	Verifies bool
	// OnBroken is set if the check also runs on a file that could not be read whole, or on a compiled one.
	OnBroken bool
	Check    func(*Pass)
}

// Example is a small model that shows a rule.
type Example struct {
	Form Form
	Text string
	// Config is the .caselint.yaml that the example needs, if any.
	Config string
	// Sibling and SiblingText give a file that must lie beside it, if any.
	Sibling, SiblingText string
}

// Form says what the text of an [Example] is.
type Form uint8

// The forms of example.
const (
	YAMLPlan        Form = iota // a whole file
	MaestroPlan                 // a whole file
	BPMNBody                    // the children of <definitions>, in the default namespace
	MaestroBPMNBody             // the same, in a file that declares the uipath prefix
)

// File returns the name and the whole text of the example's file.
func (e Example) File() (name, text string) {
	const open = `<definitions xmlns="http://www.omg.org/spec/BPMN/20100524/MODEL"` +
		` xmlns:bpmndi="http://www.omg.org/spec/BPMN/20100524/DI" xmlns:dc="http://www.omg.org/spec/DD/20100524/DC"` +
		` xmlns:di="http://www.omg.org/spec/DD/20100524/DI" id="example" targetNamespace="urn:example"`
	switch e.Form {
	case MaestroPlan:
		return "caseplan.json", e.Text
	case BPMNBody:
		return "example.bpmn", open + ">" + e.Text + "</definitions>\n"
	case MaestroBPMNBody:
		return "example.bpmn", open + ` xmlns:uipath="http://uipath.org/schema/bpmn">` + e.Text + "</definitions>\n"
	default:
		return "example.case.yaml", e.Text
	}
}
