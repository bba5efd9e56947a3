font: ui/kindling.woff2
fontPixels: 10
colors:
  text: "#e9edfb"
  heading: "#ffc24b"
  muted: "#9a98cf"
  outline: "#1b1430"
  panel: "#2d2450"
  edge: "#6a5fa0"
  button: "#463a73"
  buttonHover: "#7a2246"
  focus: "#ffc24b"
  selected: "#7fbf7a"
  track: "#1b1430"
  notice: "#2d2450"
  noticeText: "#fff3b8"
frames:
  panel: {image: ui/panel.png, slice: 6}
  notice: {image: ui/panel.png, slice: 6}
  button:
    image: ui/button.png
    slice: 4
    padding: [3, 6]
    hover: {image: ui/focus.png}
    focus: {image: ui/focus.png}
    selected: {image: ui/selected.png}
