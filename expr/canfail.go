package expr

import (
	"slices"
	"strings"
)

// surelyBoolean reports whether a tree that runs on CEL gives true or false whatever the variables hold.
func surelyBoolean(n *node) bool {
	switch {
	case n.op == opConstant:
		return n.value == true || n.value == false
	case n.op == opNot || n.op == opAnd || n.op == opOr || n.op == opIf:
		return every(n.args, surelyBoolean)
	case n.op.isEquality() || n.op == opHolds && n.args[0].op == opList:
		return every(n.args, surelyValue)
	}
	return false
}

func surelyValue(n *node) bool {
	return n.op == opConstant || n.op == opVariable || n.op == opList && every(n.args, surelyValue) || surelyBoolean(n)
}

func every(nodes []*node, holds func(*node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *node) bool { return !holds(n) })
}

// canThrow reports whether JavaScript can throw, given the paths that are known not to be null.
func canThrow(n *node, present []string) bool {
	switch n.op {
	case opAnd, opOr:
		return canThrow(n.args[0], present) || canThrow(n.args[1], implied(n.args[0], n.op == opAnd, present))
	case opIf:
		return canThrow(n.args[0], present) ||
			canThrow(n.args[1], implied(n.args[0], true, present)) || canThrow(n.args[2], implied(n.args[0], false, present))
	case opParse:
		return true
	case opToString:
		if isMethod := n.name != ""; isMethod && !surelyPresent(n.args[0], present) {
			return true
		}
	case opField, opIndex, opLength:
		if !n.optional && !surelyPresent(n.args[0], present) {
			return true
		}
	case opLower, opUpper, opTrim, opStartsWith, opEndsWith, opContains:
		if !surelyString(n.args[0]) && (n.op != opContains || n.args[0].op != opList) {
			return true
		}
	}
	return slices.ContainsFunc(n.args, func(arg *node) bool { return canThrow(arg, present) })
}

func pathKey(n *node) string {
	root, names := n.path()
	if root == nil {
		return ""
	}
	return string(root.op) + "\x00" + root.name + "\x00" + strings.Join(names, "\x00")
}

// implied adds the paths that cannot be null when a condition has the given outcome.
func implied(n *node, outcome bool, present []string) []string {
	switch {
	case n.op == opNot:
		return implied(n.args[0], !outcome, present)
	case n.op == opAnd && outcome, n.op == opOr && !outcome:
		return implied(n.args[1], outcome, implied(n.args[0], outcome, present))
	case n.op == opNotEqual && outcome, n.op == opEqual && !outcome:
		if other := n.args[1]; other.op == opConstant && other.value == nil {
			return implied(n.args[0], true, present)
		}
	case outcome:
		for ; pathKey(n) != ""; n = n.args[0] {
			present = append(slices.Clip(present), pathKey(n))
			if len(n.args) == 0 {
				break
			}
		}
	}
	return present
}

func surelyPresent(n *node, present []string) bool {
	switch n.op {
	case opConstant:
		return n.value != nil
	case opGlobal, opList, opObject:
		return true
	case opOr, opCoalesce:
		return surelyPresent(n.args[1], present)
	}
	return surelyString(n) || slices.Contains(present, pathKey(n))
}

func surelyString(n *node) bool {
	switch n.op {
	case opConstant:
		_, ok := n.value.(string)
		return ok
	case opToString, opTypeOf:
		return true
	case opLower, opUpper, opTrim:
		return surelyString(n.args[0])
	case opAdd:
		return slices.ContainsFunc(n.args, surelyString)
	}
	return false
}
