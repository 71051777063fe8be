package values_test

import (
	"fmt"

	"caselint/analyze/values"
	"caselint/expr"
	"caselint/model"
)

func ExampleTable_Of() {
	table := values.New([]*expr.Expr{expr.Compile(expr.CEL, "amount > 500"), expr.Compile(expr.CEL, "amount < 500")})
	for _, r := range table.Of("amount", model.Shape{Type: model.TypeNumber}).Values {
		fmt.Println(r.Value)
	}
	// Output:
	// 100
	// 500
	// 1000
}
