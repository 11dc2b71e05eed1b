// Draws the small charts of a site's trend from what TrendCharts packed, and works their filter.
// They are plain SVG, which stays quick with hundreds of charts and takes its colours from the styles.
/* global bakeoff */
(() => {
  "use strict";
  const { amount, extent, COLOURS, LOG_FROM } = bakeoff;
  const DRAWN_AT_ONCE = 36;
  // In pixels. report.css gives a plot its height.
  const [TOP, BOTTOM, RIGHT, CHARACTER, REACH] = [14, 34, 10, 6.5, 8];
  // An axis spans at least this share of its values, so that a quiet line looks flat.
  const LEAST_SPAN = 0.1;
  const { runs, commits } = JSON.parse(document.getElementById("history").textContent);
  const figures = [...document.querySelectorAll(".trends figure")];
  const plotOf = (figure) => figure.querySelector(".plot");
  const addressOf = (point) => `../runs/${runs[point.run].id}/index.html`;
  const states = new Map();

  function unpack({ setup, grain, points: numbers, failed, steps }, line) {
    const points = [];
    for (let i = 0, run = 0, commit = 0; i < numbers.length; i += 6) {
      const [runsOn, commitsOn, back, value, down, up] = numbers.slice(i, i + 6);
      run += runsOn;
      commit += commitsOn;
      points.push({
        line, setup, run, commit: commits[commit], from: points[points.length - back],
        value: value * grain, low: (value - down) * grain, high: (value + up) * grain,
      });
    }
    steps.forEach((step) => (points[step.point].step = { ...step, ends: [points[step.before], points[step.after]] }));
    const all = [...points, ...failed.map(({ run, commit, status }) => ({ line, setup, run, commit: commits[commit], failed: status }))];
    // A run's last point stands at the run's place, and its earlier revisions just before it.
    const byRun = new Map();
    all.forEach((point) => byRun.set(point.run, [...(byRun.get(point.run) ?? []), point]));
    byRun.forEach((own, run) => own.forEach((point, i) => (point.at = run - (own.length - 1 - i) / own.length)));
    return all;
  }

  function stateOf(figure) {
    if (!states.has(figure)) {
      const { unit, lines, tripped } = JSON.parse(figure.querySelector("script").textContent);
      const points = lines.flatMap(unpack).sort((a, b) => a.at - b.at);
      const trippedRuns = new Set(tripped);
      points.forEach((point) => (point.tripped = point.at === point.run && trippedRuns.has(point.run)));
      states.set(figure, { unit, lines, points, chosen: points.length - 1 });
    }
    return states.get(figure);
  }

  // Gives the ticks, and a value's height from 0 to 1. It is fitted to the values, so a wide interval is cut off.
  function axisOf(values, unit) {
    if (!values.length) return { ticks: [], height: () => 0 };
    const [least, most] = extent(values);
    const inBytes = unit.startsWith("B");
    const multiples = (low, high, step) =>
      Array.from({ length: Math.floor(high / step) - Math.ceil(low / step) + 1 }, (_, i) => (Math.ceil(low / step) + i) * step);
    if (least > 0 && most >= LOG_FROM * least) {
      const base = inBytes ? 4 : 10;
      const log = (value) => Math.log(Math.max(value, Number.MIN_VALUE)) / Math.log(base);
      const [low, high] = [Math.floor(log(least)), Math.ceil(log(most))];
      const ticks = multiples(low, high, Math.ceil((high - low) / 4)).map((power) => base ** power);
      return { ticks, height: (value) => (log(value) - low) / (high - low), isLog: true };
    }
    const span = Math.max(1.3 * (most - least), LEAST_SPAN * Math.abs(most)) || 1;
    const low = Math.max((least + most - span) / 2, least < 0 ? -Infinity : 0);
    const size = inBytes && most >= 1024 ? 1024 ** Math.floor(Math.log2(most) / 10) : 1;
    const power = size * 10 ** Math.floor(Math.log10(span / size / 5));
    const step = [1, 2, 5, 10].map((each) => each * power).find((each) => each >= span / 5);
    return { ticks: multiples(low, low + span, step), height: (value) => (value - low) / span };
  }

  function add(parent, tag, attributes, text = "") {
    const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
    Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
    element.textContent = text;
    return element;
  }

  function draw(figure) {
    const state = stateOf(figure);
    const { unit, lines, points } = state;
    const plot = plotOf(figure);
    const [width, floor] = [plot.clientWidth, plot.clientHeight - BOTTOM];
    const measured = points.filter((point) => !point.failed);
    const axis = axisOf(measured.map((point) => point.value), unit);
    const labels = axis.ticks.map((tick) => amount(tick, unit));
    const left = 6 + CHARACTER * Math.min(16, Math.max(7, ...labels.map((label) => label.length)));
    const [first, last] = [Math.min(0, points[0]?.at ?? 0), runs.length - 1];
    const y = (value) => Math.round(10 * (floor - (floor - TOP) * Math.min(1, Math.max(0, axis.height(value))))) / 10;
    for (const point of points) {
      point.x = left + REACH + (width - left - REACH - RIGHT) * (last > first ? (point.at - first) / (last - first) : 0.5);
      point.y = point.failed ? floor + 10 : y(point.value);
    }

    plot.replaceChildren();
    const svg = add(plot, "svg", { width, height: plot.clientHeight, "aria-hidden": true });
    const path = (kind, pieces, more) => pieces.length && add(svg, "path", { class: kind, d: pieces.join(""), ...more });
    path("grid", axis.ticks.map((tick) => `M${left} ${y(tick)}H${width}`));
    axis.ticks.forEach((tick, i) => add(svg, "text", { class: "tick", x: left - 4, y: y(tick) + 4, "text-anchor": "end" }, labels[i]));
    const below = (x, anchor, text) => add(svg, "text", { x, y: floor + BOTTOM - 4, "text-anchor": anchor }, text);
    below(left, "start", runs[0].date.slice(0, 10));
    if (last > 0) below(width, "end", runs[last].date.slice(0, 10));
    if (axis.isLog) below((left + width) / 2, "middle", "log scale");
    lines.forEach((_, line) => {
      const own = measured.filter((point) => point.line === line);
      const style = "stroke:" + (line % COLOURS.length ? COLOURS[line % COLOURS.length] : "var(--good)");
      path("bounds", own.filter((point) => point.low < point.high).map((point) => `M${point.x} ${y(point.low)}V${y(point.high)}`), { style });
      path("strokes", own.filter((point) => point.from).map(({ from, x, y }) => `M${from.x} ${from.y}L${x} ${y}`), { style });
      path("dots", own.map(({ x, y }) => `M${x} ${y}h0`), { style, "stroke-width": runs.length > 60 ? 2.5 : 6 });
    });
    for (const { step, from, x } of points.filter((point) => point.step)) {
      path("band " + step.standing, [`M${step.ends[0].x} 0V${floor}H${step.ends[1].x}V0z`]);
      path("mark " + step.standing, [`M${(x + (from ?? step.ends[0]).x) / 2} 0V${floor}`]);
    }
    path("failed", points.filter((point) => point.failed).map(({ x, y }) => `M${x - 4} ${y - 4}l8 8m0 -8l-8 8`));
    points.filter((point) => point.tripped).forEach(({ x, y }) => add(svg, "circle", { class: "tripped", cx: x, cy: y, r: 7 }));
    state.cursor = add(svg, "path", { class: "cursor" });
    choose(figure, state.chosen);
  }

  function choose(figure, place) {
    const state = stateOf(figure);
    state.chosen = Math.min(state.points.length - 1, Math.max(0, place));
    const point = state.points[state.chosen];
    if (!point) return;
    const [value, low, high] = [point.value, point.low, point.high].map((each) => amount(each, state.unit));
    const { date, gate } = runs[point.run];
    const found = point.failed ? "✕ " + point.failed : value + (low !== high ? ` (${low} to ${high})` : "");
    // A gate judges a run's last revision, and not its baseline.
    const decision = gate && point.at === point.run && "gate " + gate + (gate === "tripped" && !point.tripped ? " elsewhere" : "");
    const text = [[found, point.step?.text], [point.commit && "commit " + point.commit, point.setup && "setup " + point.setup, decision]]
      .map((parts) => parts.filter(Boolean).join(" · ")).filter(Boolean).join("\n");
    const link = Object.assign(document.createElement("a"), { href: addressOf(point), textContent: "Run of " + date });
    figure.querySelector(".reading p").replaceChildren(text + "\n", link);
    state.cursor.setAttribute("d", `M${point.x} ${point.y - 7}l4 -7h-8z`);
  }

  // A finger covers many points of a long history, so a marked one within its reach is preferred.
  function chooseNearest(figure, event) {
    const { points } = stateOf(figure);
    const x = event.clientX - plotOf(figure).getBoundingClientRect().left;
    const isDense = plotOf(figure).clientWidth < 2 * REACH * points.length;
    const pull = (point) => (isDense && event.type === "click" && (point.step || point.tripped || point.failed) ? REACH : 0);
    const distances = points.map((point) => Math.abs(point.x - x) - pull(point));
    choose(figure, distances.indexOf(extent(distances)[0]));
  }

  function listen(figure) {
    const plot = plotOf(figure);
    const isDrawn = () => plot.firstChild || draw(figure);
    const move = (by) => choose(figure, stateOf(figure).chosen + by);
    const open = () => figure.querySelector(".reading a")?.click();
    // Only a mouse has shown a point's text before it clicks. Some browsers call every click a mouse's, so the press is asked.
    let byMouse = false;
    plot.addEventListener("pointerdown", (event) => (byMouse = event.pointerType === "mouse"));
    plot.addEventListener("pointermove", (event) => event.pointerType === "mouse" && plot.firstChild && chooseNearest(figure, event));
    plot.addEventListener("click", (event) => (isDrawn(), byMouse ? open() : chooseNearest(figure, event)));
    plot.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      if (event.key === "Enter") open();
      if (!by || event.altKey || event.metaKey) return;
      event.preventDefault();
      move(by);
    });
    figure.querySelectorAll("button").forEach((button, i) => button.addEventListener("click", () => move(i ? 1 : -1)));
    figure.addEventListener("focusin", () => (isDrawn(), (figure.querySelector(".reading p").ariaLive = "polite")));
  }

  const field = document.querySelector(".trends input");
  const isStale = (figure) => !figure.hidden && plotOf(figure).firstChild?.getAttribute("width") !== String(plotOf(figure).clientWidth);
  const watcher = new IntersectionObserver(
    (seen) => seen.filter((each) => each.isIntersecting).map((each) => each.target).filter(isStale).forEach(draw),
    { rootMargin: "600px" });

  function show() {
    const words = field.value.toLowerCase().split(" ");
    for (const figure of figures) {
      const name = figure.querySelector(".case").textContent.toLowerCase();
      figure.hidden = !words.every((word) => name.includes(word));
    }
    const shown = figures.filter((figure) => !figure.hidden);
    field.nextElementSibling.textContent = `${shown.length} of ${figures.length} chart${figures.length === 1 ? "" : "s"}`;
    shown.slice(0, DRAWN_AT_ONCE).filter(isStale).forEach(draw);
    // Watching afresh reports the charts that are in view now, which may have a new width.
    watcher.disconnect();
    shown.forEach((figure) => watcher.observe(figure));
  }

  figures.forEach(listen);
  field.addEventListener("input", show);
  // The filter may hide the chart to which a step leads.
  document.querySelectorAll(".step a[href*='#']").forEach((link) => link.addEventListener("click", () => ((field.value = ""), show())));
  ["resize", "pageshow", "afterprint"].forEach((event) => addEventListener(event, show));
  addEventListener("beforeprint", () => figures.filter(isStale).forEach(draw));
  show();
})();
