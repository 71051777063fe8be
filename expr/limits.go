package expr

const (
	// MaxLength is the size in bytes past which an expression is opaque.
	MaxLength = 16 << 10
	// MaxValueSize bounds, in bytes, a value that an expression or a script builds.
	MaxValueSize = 1 << 20

	maxDepth       = 200
	maxWeight      = 1024
	maxWorkingSize = MaxLength * maxWeight
	// maxLoopCost bounds a CEL expression with a macro, in cel-go's units: about one for each operation.
	maxLoopCost = 100_000
)

const tooDeep = "it is nested more than 200 deep"

type limitError string

func (e limitError) Error() string { return string(e) }

const errTooLarge = limitError("a value is too large: an expression may build at most 1 MiB")

// tooCostly says why a tree is not safe to evaluate, or returns "".
func tooCostly(root *node) string {
	switch {
	case depth(root) > maxDepth:
		return tooDeep
	case weight(root) > maxWeight:
		return "it could build too large a value"
	}
	return ""
}

func depth(n *node) int {
	deepest := 0
	for _, arg := range n.args {
		deepest = max(deepest, depth(arg))
	}
	return deepest + 1
}

// weight bounds how many copies of its inputs a tree can hold at once. It stops counting just past maxWeight.
func weight(n *node) int {
	total := 0
	for i, arg := range n.args {
		if n.op == opLoop && i > 0 {
			total *= weight(arg)
		} else {
			total += weight(arg)
		}
	}
	if n.op == opStringify {
		total *= 6 // the longest escape, \u0000
	}
	return max(1, min(total, maxWeight+1))
}

// builds reports whether a tree can make a value that is larger than what it reads.
func builds(root *node) bool {
	grows := false
	root.walk(func(n *node) {
		switch n.op {
		case opAdd, opStringify, opLoop:
			grows = true
		case opList, opObject:
			grows = grows || n.has(opVariable, opGlobal)
		}
	})
	return grows
}

func (e *Expr) largestInput(vars []any, globals map[string]any) int {
	largest := 0
	for _, value := range vars {
		largest = max(largest, sizeOf(value))
	}
	for _, name := range e.Globals {
		largest = max(largest, sizeOf(globals[name]))
	}
	return largest
}

// sizeOf is roughly the length of a value as JSON.
func sizeOf(value any) int {
	size := 8
	switch value := value.(type) {
	case string:
		size += len(value)
	case []any:
		for _, item := range value {
			size += sizeOf(item)
		}
	case map[string]any:
		for key, item := range value {
			size += len(key) + sizeOf(item)
		}
	}
	return size
}
