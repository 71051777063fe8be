package model

// ValueType is the declared type of a variable. The zero value means that none is declared.
type ValueType string

// The types of variables.
const (
	TypeBool   ValueType = "bool"
	TypeInt    ValueType = "int"
	TypeNumber ValueType = "number"
	TypeString ValueType = "string"
	TypeList   ValueType = "list"
	TypeObject ValueType = "object"
)

// Shape is what a model declares about the values of a variable.
// Values themselves are nil, bool, float64, string, []any or map[string]any.
type Shape struct {
	Type       ValueType
	Values     []any // if not empty, the only values
	Min, Max   *float64
	Properties map[string]*Shape // of an object, where a schema gives them
}
