package expr_test

import (
	"fmt"

	"caselint/expr"
)

func ExampleCompile() {
	guard := expr.Compile(expr.CEL, `amount < 500 AND check.status == "pass"`)
	holds, err := guard.Test([]any{120.0, map[string]any{"status": "pass"}}, nil)
	fmt.Println(guard.Vars, holds, err)

	fmt.Println(expr.Compile(expr.Maestro, `=js:fetch(vars.url)`).Opaque)
	// Output:
	// [amount check] true <nil>
	// it calls fetch
}
