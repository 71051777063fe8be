package iso8601

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{
		"PT0S": 0, "PT1M": time.Minute, "P1M": 30 * day, "P1Y": 365 * day, "P2W": 14 * day, "P1DT12H": 36 * time.Hour,
		"PT0.5S": 500 * time.Millisecond, "PT1,5H": 90 * time.Minute, "PT1500S": 25 * time.Minute, "P292Y": 292 * year,
	} {
		if got, err := ParseDuration(text); err != nil || got != want {
			t.Errorf("%s = %v, %v; want %v", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"": "start with P", "-P1D": "start with P", "P": "missing", "PT": "missing", "P1DT": "missing",
		"P1H": "after a T", "PT1D": "before the T", "P1D1D": "each once", "PT5S3H": "order", "P1d": "capitals",
		"P1": "no unit", "PD": "needs a number", "P1.D": "needs a number", "P1.2.3D": "needs a number",
		"P1.5DT1H": "fraction", "P293Y": "292 years", "PT" + strings.Repeat("9", 50) + "S": "digits",
	} {
		if _, err := ParseDuration(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want one with %q", text, err, want)
		}
	}
}

func TestFormatDurationReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := time.Duration(rapid.Int64Min(0).Draw(t, "nanoseconds"))
		if got, err := ParseDuration(FormatDuration(d)); err != nil || got != d {
			t.Fatalf("%s reads as %v, %v; want %v", FormatDuration(d), got, err, d)
		}
	})
}

func TestPhrase(t *testing.T) {
	for d, want := range map[time.Duration]string{
		0: "0 seconds", 52 * time.Hour: "2 days 4 hours", 61500 * time.Millisecond: "1 minute 1.5 seconds",
	} {
		if got := Phrase(d); got != want {
			t.Errorf("Phrase(%v) = %q, want %q", d, got, want)
		}
	}
}

func TestParseDate(t *testing.T) {
	want := time.Date(2030, 1, 2, 0, 0, 0, 0, time.UTC)
	for _, text := range []string{
		"2030-01-02", "2030-01-02T00:00", "2030-01-02T00:00:00", "2030-01-02T00:00:00.000Z", "20300102T000000Z",
		"2030-01-01T17:00:00-07:00", "2030-01-02T01:00:00+0100", "2030-01-02T01:00:00+01:00[Europe/Berlin]",
	} {
		if got, err := ParseDate(text); err != nil || got != want {
			t.Errorf("%s = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "tomorrow", "2030-02-30", "2030-01-02 00:00:00", "P1D"} {
		if _, err := ParseDate(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestParseCycle(t *testing.T) {
	for text, want := range map[string]Cycle{
		"R3/PT10S":                    {Repetitions: 3, Period: 10 * time.Second},
		"R/P1D":                       {Repetitions: Endless, Period: day},
		"R2/2025-01-01T00:00:00Z/P1D": {Repetitions: 2, Start: Epoch(), Period: day},
		"R/P1D/2025-01-01":            {Repetitions: Endless, End: Epoch(), Period: day},
	} {
		if got, err := ParseCycle(text); err != nil || got != want {
			t.Errorf("%s = %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "R", "R3", "PT1S", "Rx/PT1S", "R-2/PT1S", "R/PT0S", "R/soon/P1D", "R/P1D/", "R99999999999/P1D"} {
		if _, err := ParseCycle(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestIsCron(t *testing.T) {
	for text, want := range map[string]bool{
		"0 0 9-17 * * MON-FRI": true, "0 0/5 * * * ?": true, "*/5 * * * *": true, "0 15 10 L * ? 2030": true,
		"0 0 12 ? * 6#3": true, "0 0 12 1/1 * ? *": true, "@daily": true,
		"": false, "every day at nine sharp": false, "0 61 * * * *": false, "R/PT1S": false, "TZ=UTC": false,
	} {
		if got := IsCron(text); got != want {
			t.Errorf("IsCron(%q) = %v", text, got)
		}
	}
}
