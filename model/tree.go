package model

// NodeKind is the JSON type of a [Node].
type NodeKind uint8

// The kinds of node.
const (
	NullNode NodeKind = iota
	BoolNode
	NumberNode
	StringNode
	ArrayNode
	ObjectNode
)

// Node is a JSON or YAML value with its place in the file. Its methods accept nil, which stands for an absent value.
type Node struct {
	Kind     NodeKind
	Span     Span
	Key      string // if it is a member of an object
	KeySpan  Span
	Text     string  // a string's value; the spelling of a number or boolean
	Number   float64 // a number's value; 1 for true
	Children []Node  // items or members, in file order
}

// Get follows a path of keys. It returns nil if one is missing.
func (n *Node) Get(path ...string) *Node {
	for _, key := range path {
		members := n.Members()
		n = nil
		for i := range members {
			if members[i].Key == key {
				n = &members[i]
				break
			}
		}
	}
	return n
}

// Is reports whether the node is present and of that kind.
func (n *Node) Is(kind NodeKind) bool { return n != nil && n.Kind == kind }

// Items returns the items of an array, or nil.
func (n *Node) Items() []Node {
	if !n.Is(ArrayNode) {
		return nil
	}
	return n.Children
}

// Members returns the members of an object, or nil.
func (n *Node) Members() []Node {
	if !n.Is(ObjectNode) {
		return nil
	}
	return n.Children
}

// Str returns the text of a string, number or boolean, or "".
func (n *Node) Str() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// True reports whether the node is the boolean true.
func (n *Node) True() bool { return n.Is(BoolNode) && n.Number != 0 }

// Value converts the node to nil, bool, float64, string, []any or map[string]any: the values that variables hold.
func (n *Node) Value() any {
	if n == nil {
		return nil
	}
	switch n.Kind {
	case BoolNode:
		return n.True()
	case NumberNode:
		return n.Number
	case StringNode:
		return n.Text
	case ArrayNode:
		items := make([]any, len(n.Children))
		for i := range items {
			items[i] = n.Children[i].Value()
		}
		return items
	case ObjectNode:
		members := make(map[string]any, len(n.Children))
		for i := range n.Children {
			members[n.Children[i].Key] = n.Children[i].Value()
		}
		return members
	default:
		return nil
	}
}
