package model

// Definitions is a BPMN file.
type Definitions struct {
	Element
}
