package expr

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
)

func decode(t testing.TB, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return value
}

func valuesFor(e *Expr, named map[string]any) []any {
	values := make([]any, len(e.Vars))
	for i, name := range e.Vars {
		values[i] = named[name]
	}
	return values
}

func TestEval(t *testing.T) {
	vars := decode(t, `{"n": 500, "half": 0.5, "s": "Ab ", "five": "5", "yes": true, "no": false, "l": [1, "a"],
		"o": {"k": "v", "AND": 1, "in": {"n": 2}}, "j": "{\"f\": 7}", "type": "x", "金額": 3}`).(map[string]any)
	globals := decode(t, `{"result": {"Action": "ok", "response": {"ids": [4]}}, "Error": {"code": "E1"}}`).(map[string]any)
	const fails = "!"
	for language, cases := range map[Language][][2]string{
		CEL: {
			{`n == 500 && n > 499.5 && n + 1 == 501.0`, `true`}, {`n / 8`, `62.5`}, {`n % 7`, `3`}, {`size(l) + half`, `2.5`},
			{`yes AND NOT no OR no`, `true`}, {`NOT n == 500`, `false`}, {`NOT (n < 1) AND NOT NOT yes`, `true`},
			{`"a AND b" + r'\' // NOT`, `"a AND b\\"`}, {`o.AND`, `1`}, {`n in [1, 500]`, `true`}, {`l[1]`, `"a"`},
			{`has(o.k) && !has(o.z)`, `true`}, {`unset == null`, `true`}, {`type == "x"`, `true`}, {`int(half) + 1`, `1`},
			{`l.exists(i, i == 1)`, `true`}, {`[1, 2].map(i, i * 2)`, `[2, 4]`}, {`l.exists_one(i, i == 1)`, `true`},
			{`{"a": n}`, `{"a": 500}`}, {`s.trim().lowerAscii()`, `"ab"`}, {`string(n * 10000)`, `"5000000"`},
			{`timestamp("2030-05-01T00:00:00Z").getFullYear() + 1`, `2031`}, {`s.matches("^A")`, `true`},
			{`unset > 5`, fails + "unset is null"}, {`o.z == 1`, fails + "no property z"}, {`unset.z`, fails + "unset is null"},
			{`n / 0`, fails + "finite"}, {`n % 0`, fails + "zero"},
		},
		JUEL: {
			{`${n gt 5 and not no}`, `true`}, {`#{ s.contains('A') }`, `true`}, {`l.contains("a")`, `true`}, {`n<3`, `false`},
			{`${unset > 5 || unset <= 5}`, `false`}, {`${!unset}`, `true`}, {`${five == 5}`, `true`}, {`${five + 1}`, `6`},
			{`${empty unset && !empty l}`, `true`}, {`${unset.a.b == null}`, `true`}, {`${n div 8 mod 2}`, `0.5`},
			{`${yes ? o['k'] : 0}`, `"v"`}, {`${execution.getVariable("n") >= 500}`, `true`}, {`${l[0] + l.size()}`, `3`},
			{`${金額 ne 3}`, `false`}, {`${s.startsWith("A") && o.k.equals("v")}`, `true`}, {`-1`, `-1`},
			{`${unset.contains("a")}`, fails + "unset is null"},
		},
		FEEL: {
			{`= n = 500 and not(no)`, `true`}, {`=unset > 5`, `null`}, {`=unset > 5 or yes`, `true`}, {`=unset and no`, `false`},
			{`=not(unset)`, `null`}, {`=if unset then 1 else 2`, `2`}, {`=l[1]`, `1`}, {`=l[9] = null`, `true`}, {`=n / 0`, `null`},
			{`=n between 1 and 500 and yes`, `true`}, {`=n in [1..500)`, `false`}, {`=o.k in ("u", "v")`, `true`},
			{`=list contains(l, "a") and count(l) = 2`, `true`}, {`=starts with(lower case(s), "ab")`, `true`}, {`=o.in.n != 2`, `false`},
		},
		Maestro: {
			{`plain text`, `"plain text"`}, {`=vars.o.k`, `"v"`}, {`=vars.unset.k`, `null`}, {`=Action`, `"ok"`},
			{`=response.ids[0]`, `4`}, {`=result.Action`, `"ok"`}, {`=Error.code`, `"E1"`}, {`=bindings.b`, `null`}, {`=true`, `true`},
			{`=vars.n == 500 && vars.l.Count > 1`, `true`}, {`=vars.five == 5`, `false`}, {`=vars.s+ "c"`, `"Ab c"`},
			{`=vars.no.Equals(true) OrElse Error.code.Equals("E1")`, `true`}, {`=vars.unset < 5`, `false`},
			{`=js:vars.five == 5 && vars.five !== 5;`, `true`}, {`=js:vars.unset?.a ?? vars["n"] + 1`, `501`},
			{`=js:JSON.parse(vars.j).f`, `7`}, {`=js:vars.s.trim().toLowerCase()`, `"ab"`}, {`=js:(vars.unset || {}).f`, `null`},
			{"=js:`${vars.n}!`", `"500!"`}, {`=js:{a: [vars.n, 0/0]}`, `{"a": [500, null]}`}, {`=js:vars.l.includes("a")`, `true`},
			{`=js:JSON.stringify(vars.o)`, `"{\"AND\":1,\"in\":{\"n\":2},\"k\":\"v\"}"`}, {`=js:metadata.Id`, `null`},
			{`=js:parseInt(vars.five, 10) + 1 // next`, `6`}, {`=js:Number("x")`, `null`}, {`=js:vars.o === vars.o`, `true`},
			{`=js:vars.unset.a`, fails + "TypeError"}, {`=js:JSON.parse(vars.s)`, fails + "SyntaxError"},
		},
	} {
		for _, c := range cases {
			e := Compile(language, c[0])
			got, err := e.Eval(valuesFor(e, vars), globals)
			if want, ok := strings.CutPrefix(c[1], fails); ok {
				if err == nil || !strings.Contains(err.Error(), want) || !e.CanFail {
					t.Errorf("%s: error %v, CanFail %v; want an error with %q", c[0], err, e.CanFail, want)
				}
			} else if err != nil || !reflect.DeepEqual(got, decode(t, c[1])) {
				t.Errorf("%s = %#v, %v (%v); want %s", c[0], got, err, e.Err, c[1])
			}
		}
	}
}

func TestConditions(t *testing.T) {
	for text, want := range map[string]bool{`=js:"0"`: true, `=js:0/0`: false, `=js:1/0`: true, `=js:[]`: true, `=js:""`: false, `false`: false} {
		if got, err := Compile(Maestro, text).Test(nil, nil); got != want || err != nil {
			t.Errorf("%s tests %v, %v", text, got, err)
		}
	}
	if _, err := Compile(CEL, "x").Test([]any{nil}, nil); err == nil || err.Error() != "the result is null, not true or false" {
		t.Errorf("a null condition gave %v", err)
	}
}

func TestOpaque(t *testing.T) {
	for language, texts := range map[Language][]string{
		Opaque: {`x > 5`},
		CEL: {`type(x) == int`, `x.matches(y)`, `[x]` + strings.Repeat(`.map(a, [a, a])`, 12), strings.Repeat("x", MaxLength+1),
			strings.Repeat("x + ", 300) + "x", strings.Repeat("(", 300) + "x" + strings.Repeat(")", 300)},
		JUEL: {
			``, `Manual Validation Required`, `Approved`, `yes`, `some expression`, `Vacation Approval = "Approved"`, `x = 5`,
			`${bean.check(x)}`, `${a} and ${b}`, `bpmn:getDataObject('a')`, `amount >`, `${x === 1}`, strings.Repeat("(", 5000),
		},
		FEEL: {`=`, `=some r in risks satisfies r = "red"`, `=x == 1`, `=l[item > 1]`, `=today() > d`, `=x in ]1..5[`, `=x in (l)`, `=a ** 2`},
		Maestro: {
			`=metadata.Id`, `=jsonString:{}`, `=datafabric.x`, `=decision == "no"`, `=${a}`, `=vars.$xref("a")`, `=vars.a.ToString("d")`,
			`=js:vars`, `=js:vars[vars.k]`, `=js:x > 1`, `=js:new Date()`, `=js:Date.now()`, `=js:Math.random()`, `=js:"a".repeat(1e9)`,
			`=js:/(a+)+$/.test(vars.s)`, `=js:vars.l.some(x => x)`, `=js:(() => { for (;;); })()`, `=js:2n ** 99999999n`, "=js:String.raw`a`",
			`=js:({trim: "".repeat}).trim()`, `=js:({__proto__: [], length: 1e15}).includes(1)`, `=js:({toString: "".constructor}) + ""`,
			`=js:JSON.stringify([1], null, 9)`, `=js:[...vars.l]`, `=js:[,]`, `=js:this`, `=js:eval("1")`, `=js:vars.trim()`,
			`=js:` + strings.Repeat(`JSON.stringify(`, 40) + `"\\"` + strings.Repeat(`)`, 40),
		},
	} {
		for _, text := range texts {
			e := Compile(language, text)
			if _, err := e.Eval(make([]any, len(e.Vars)), nil); e.Opaque == "" || e.Err != nil || err == nil {
				t.Errorf("%.60s: opaque %q, malformed %v, error %v", text, e.Opaque, e.Err, err)
			}
		}
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		language      Language
		text, message string // ‸ marks the offset
	}{
		{CEL, `x ‸= 5`, "compare with =="}, {CEL, `x >‸`, "ends too early"}, {CEL, `‸`, "ends too early"},
		{CEL, `NOT a AND "日本" == b ‸and c`, "write AND"}, {CEL, "a &&\n ‸) b", `unexpected ")"`}, {CEL, `x == ‸"abc`, "not closed"},
		{CEL, `1 < ‸len(x)`, "no function len"}, {CEL, `x.‸includes("a")`, "no function includes"},
		{Maestro, `=js:vars.a ===‸`, "ends too early"}, {Maestro, `=js: ‸`, "no expression"}, {Maestro, "=js:'日本' +\n vars.a ‸vars.b", "unexpected"},
		{Maestro, `=js:‸vars.a) || (vars.b`, "parentheses"}, {Maestro, `=js:(vars.a‸`, "ends too early"},
		{JUEL, `${a == ‸}`, "ends too early"}, {FEEL, `=(a and b‸`, "ends too early"},
	} {
		e := Compile(c.language, strings.Replace(c.text, "‸", "", 1))
		if e.Err == nil || e.Opaque == "" || e.Err.Offset != strings.Index(c.text, "‸") || !strings.Contains(e.Err.Message, c.message) {
			t.Errorf("%s: %+v; want %q", c.text, e.Err, c.message)
			if e.Err != nil {
				t.Logf("at offset %d", e.Err.Offset)
			}
		}
	}
}

func TestOpaqueJavaScriptIsSurveyed(t *testing.T) {
	for text, want := range map[string]bool{
		`vars.a = vars.b`: true, `vars.a++ > vars.b`: true, `vars.a && (vars.b.c += 1)`: true, `vars.a.map(x => vars.b = x)`: true,
		`vars.a.reduce((sum, x) => sum += x, vars.b)`: false,
	} {
		if e := Compile(Maestro, "=js:"+text); e.Assigns != want || e.Opaque == "" || !reflect.DeepEqual(e.Vars, []string{"a", "b"}) {
			t.Errorf("%s: assigns %v, opaque %q, reads %v", text, e.Assigns, e.Opaque, e.Vars)
		}
	}
}

func TestCanFail(t *testing.T) {
	for text, want := range map[string]bool{
		`=js:vars.a && vars.a.b === 1`: false, `=js:vars.a?.b`: false, `=js:vars.a > 5`: false, `=js:!vars.a || vars.a.b`: false,
		`=js:(vars.a || {}).b`: false, `=js:vars.a != null ? vars.a.length : 0`: false, `=js:String(vars.a).trim()`: false,
		`=js:vars.a?.b && vars.a.b.c`: false, `=js:metadata.Id`: false, `=vars.a.b`: false,
		`=js:vars.a.b`: true, `=js:vars.a && vars.a.b.c`: true, `=js:vars.a?.b.c`: true, `=js:vars.a || vars.a.b`: true,
		`=js:vars.a && vars.a.trim()`: true, `=js:JSON.parse(vars.a)`: true, `=js:vars.a.toString()`: true,
		`x == 5 || !(y in [1, 2])`: false, `x > 5`: true, `x`: true, `x.y == 1`: true,
	} {
		language := CEL
		if text[0] == '=' {
			language = Maestro
		}
		if got := Compile(language, text).CanFail; got != want {
			t.Errorf("%s: CanFail is %v", text, got)
		}
	}
}

func TestGrowthIsBounded(t *testing.T) {
	for _, e := range []*Expr{Compile(CEL, `x + x`), Compile(CEL, `[x, x]`), Compile(Maestro, `=js:vars.x + vars.x`), Compile(Maestro, `=js:[vars.x, vars.x]`)} {
		var value any = "ab"
		var err error
		for i := 0; i < 24 && err == nil; i++ {
			value, err = e.Eval([]any{value}, nil)
		}
		if err == nil || !strings.Contains(err.Error(), "too large") {
			t.Errorf("%s: doubling ended with %v", e.Text, err)
		}
	}
	_, err := Compile(CEL, `l.all(a, l.all(b, l.all(c, a == c)))`).Eval([]any{make([]any, 1000)}, nil)
	if err == nil || !strings.Contains(err.Error(), "cost limit") {
		t.Errorf("a billion steps ended with %v", err)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{`NOT a.b > 1 AND size(c) in [2]`, `=js:vars.a?.b ?? [vars.c + 1]`, `${a.b ? -c : empty d}`, `=if a in [1..2] then b[1] else c`, `=vars.a.Count > 1`, `8 == .a`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, language := range []Language{CEL, Maestro, JUEL, FEEL} {
			e := Compile(language, text)
			for _, value := range []any{nil, 1.5, "a", true, []any{1.0}, map[string]any{"b": nil}} {
				vars := make([]any, len(e.Vars))
				for i := range vars {
					vars[i] = value
				}
				if _, err := e.Test(vars, nil); err != nil && !e.CanFail {
					t.Errorf("%s %q was said not to fail, but on %v: %v", language, text, value, err)
				}
			}
		}
	})
}

func BenchmarkTest(b *testing.B) {
	for _, e := range []*Expr{
		Compile(CEL, `n > 500 && s == "a"`), Compile(Maestro, `=js:vars.n > 500 && vars.s === "a"`),
		Compile(JUEL, `${n > 500 && s == "a"}`), Compile(FEEL, `=n > 500 and s = "a"`),
	} {
		b.Run(string(e.language), func(b *testing.B) {
			vars := []any{1000.0, "a"}
			for b.Loop() {
				if ok, err := e.Test(vars, nil); !ok {
					b.Fatal(err)
				}
			}
		})
	}
}
