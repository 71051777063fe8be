package xmlread

import (
	"fmt"
	"strings"
)

// Namespace is the caller's number for a namespace URI.
type Namespace uint8

const (
	// NoNamespace is that of names outside any namespace, and of URIs that the caller does not know.
	NoNamespace Namespace = iota
	// Undeclared is that of a name whose prefix is not declared.
	Undeclared
	// FirstNamespace is the lowest number that is the caller's to give.
	FirstNamespace
)

type namespaces struct {
	classify func(uri string) Namespace
	bound    map[string]Namespace
	undo     []binding
	reported map[string]bool // undeclared prefixes

	// The last prefix looked up, if cached: most tags have the prefix of the one before.
	cached     bool
	lastPrefix string
	lastSpace  Namespace
}

// binding is what a prefix meant before an element declared it.
type binding struct {
	prefix string
	space  Namespace
	bound  bool
}

func (n *namespaces) bind(prefix, uri string) {
	space, bound := n.bound[prefix]
	n.undo = append(n.undo, binding{prefix, space, bound})
	n.bound[prefix], n.cached = n.classify(uri), false
}

// unbind forgets all declarations but the first few.
func (n *namespaces) unbind(keep int) {
	for len(n.undo) > keep {
		last := n.undo[len(n.undo)-1]
		if last.bound {
			n.bound[last.prefix] = last.space
		} else {
			delete(n.bound, last.prefix)
		}
		n.undo, n.cached = n.undo[:len(n.undo)-1], false
	}
}

// bindPrefixes applies the current tag's declarations, then checks the prefixes of its other attributes.
func (r *Reader) bindPrefixes() {
	for i := range r.attrs {
		if head, prefix, _ := strings.Cut(r.attrs[i].name, ":"); head == "xmlns" {
			r.names.bind(prefix, r.valueOf(&r.attrs[i]).Text)
		}
	}
	for _, a := range r.attrs {
		if prefix, _, found := strings.Cut(a.name, ":"); found && prefix != "xmlns" {
			r.resolve(prefix, int(a.nameStart))
		}
	}
}

// resolve returns the namespace of the prefix that is written at an offset.
func (r *Reader) resolve(prefix string, at int) Namespace {
	n := &r.names
	if n.cached && n.lastPrefix == prefix {
		return n.lastSpace
	}
	space, bound := n.bound[prefix]
	if bound {
		n.cached, n.lastPrefix, n.lastSpace = true, prefix, space
		return space
	}
	if !n.reported[prefix] {
		if n.reported == nil {
			n.reported = map[string]bool{}
		}
		n.reported[prefix] = true
		help := fmt.Sprintf(`declare it on the root element with xmlns:%s="…", or use a prefix that is declared`, brief(prefix))
		r.report(at, at+len(prefix), help, "the namespace prefix %q is not declared", brief(prefix))
	}
	return Undeclared
}
