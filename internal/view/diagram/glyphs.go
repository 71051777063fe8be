package diagram

// Glyph is the outline of an icon: SVG path data in a square of 16 by 16.
type Glyph string

// The markers of BPMN events.
const (
	Envelope   Glyph = "M1.5 3.5h13v9h-13zM14.5 3.5 8 9 1.5 3.5"
	Clock      Glyph = "M8 1a7 7 0 1 0 .01 0zM9.5 3.8 8 8h3.5M8 1v1.2M15 8h-1.2M8 15v-1.2M1 8h1.2"
	Lightning  Glyph = "M2 14 5.7 2.5 10 8.5 14 2 10.5 13.5 6 7.8z"
	Escalation Glyph = "M8 1.5 13 14 8 9 3 14z"
	Triangle   Glyph = "M8 1.5 14.3 12.5H1.7z"
	Page       Glyph = "M3 1.5h10v13H3zM5 4.3h6M5 6.8h6M5 9.3h6M5 11.8h6"
	LinkArrow  Glyph = "M2 5.8h7V3l5.5 5L9 13v-2.8H2z"
	Rewind     Glyph = "M7 3.5v9L1 8zM13 3.5v9L7 8z"
	Cancel     Glyph = "M2 4.2 4.2 2 8 5.8 11.8 2 14 4.2 10.2 8 14 11.8 11.8 14 8 10.2 4.2 14 2 11.8 5.8 8z"
	Disc       Glyph = "M8 1a7 7 0 1 0 .01 0z"
	Pentagon   Glyph = "M8 1.2 14.6 6 12.1 13.7H3.9L1.4 6z"
	Plus       Glyph = "M6.7 1.5h2.6v5.2h5.2v2.6H9.3v5.2H6.7V9.3H1.5V6.7h5.2z"
)

// The markers of gateways.
const (
	Cross  Glyph = "M2.8 4.4 4.4 2.8 8 6.4 11.6 2.8 13.2 4.4 9.6 8 13.2 11.6 11.6 13.2 8 9.6 4.4 13.2 2.8 11.6 6.4 8z"
	Circle Glyph = "M8 1a7 7 0 1 0 .01 0zM8 2.5a5.5 5.5 0 1 1-.01 0z"
)

// The markers of activities and tasks.
const (
	Person     Glyph = "M8 1.8a3 3 0 1 0 .01 0zM2.3 14.5v-1c0-2.5 2.4-4 5.7-4s5.7 1.5 5.7 4v1z"
	Gear       Glyph = "M6.8 1h2.4l.4 2 1.9 1.1 2-.7 1.2 2.1-1.6 1.4v2.2l1.6 1.4-1.2 2.1-2-.7-1.9 1.1-.4 2H6.8l-.4-2-1.9-1.1-2 .7-1.2-2.1 1.6-1.4V6.9L1.3 5.5l1.2-2.1 2 .7L6.4 3zM8 5.8a2.2 2.2 0 1 0 .01 0z"
	Scroll     Glyph = "M5.5 1.5h8c-5 4 3 8-3 13h-8c6-5-2-9 3-13zM5.5 5h4M6.2 8h4M6.3 11h4"
	Hand       Glyph = "M1 6.5 5 3h4.5v2H6.5 15v2H9h5.5v2H9h4.5v2H9h3v2H3l-2-1z"
	Table      Glyph = "M1.5 3h13v10h-13zM1.5 6h13M1.5 9.5h13M5.5 6v7"
	Loop       Glyph = "M5 12.5A5.5 5.5 0 1 1 9 13.4M5.3 9.3v3.5H1.8"
	Parallel   Glyph = "M3.5 2.5H5v11H3.5zM7.25 2.5h1.5v11h-1.5zM11 2.5h1.5v11H11z"
	Sequential Glyph = "M2.5 3.5h11V5h-11zM2.5 7.25h11v1.5h-11zM2.5 11h11v1.5h-11z"
	Tilde      Glyph = "M1.5 9.5c2-5 4.5-3.5 6.5-1.5s4.5 3.5 6.5-1.5"
	Expand     Glyph = "M1.5 1.5h13v13h-13zM8 4.5v7M4.5 8h7"
	Spark      Glyph = "M8 1.5c.6 4 2.5 5.9 6.5 6.5-4 .6-5.9 2.5-6.5 6.5-.6-4-2.5-5.9-6.5-6.5 4-.6 5.9-2.5 6.5-6.5z"
	Robot      Glyph = "M2.5 5h11v8.5h-11zM8 5V2M5.8 8v2M10.2 8v2"
	Folder     Glyph = "M1.5 3H6l1.5 2h7v8.5h-13z"
	Dot        Glyph = "M8 5.5a2.5 2.5 0 1 0 .01 0z"
)

// Other glyphs.
const (
	Play   Glyph = "M4.5 2.5v11L13.5 8z"
	Tick   Glyph = "M3 8.5 6.5 12 13 4.5"
	Leave  Glyph = "M7 2.5H2.5v11H7M6.5 8H14M11 5l3 3-3 3"
	Pencil Glyph = "M2.5 13.5 3.3 10 11 2.3 13.7 5 6 12.7z"
	Stop   Glyph = "M4 4l8 8M12 4l-8 8"
	Dash   Glyph = "M4 8h8"
	Alert  Glyph = "M8 3v6M8 12.5v.1"
	Info   Glyph = "M8 7.5V13M8 3.5v.1"
	Skip   Glyph = "M3.5 4l4 4-4 4M8.5 4l4 4-4 4"
	Half   Glyph = "M8 2.5a5.5 5.5 0 1 0 .01 0zM8 2.5v11M5.5 4v8"
)
