// Draws each figure from the JSON beside it, makes tables sortable, and works the copy buttons.
// A site's older pages load its newest copy of this file, so the JSON may only gain fields.
(() => {
  "use strict";
  // Okabe and Ito's colours, which the colour-blind can tell apart; symbols differ too.
  const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b8a900", "#8a8a8a"];
  const SYMBOLS = ["circle", "rect", "triangle", "diamond", "roundRect"];
  const SCALES = {
    s: [[1, " s"], [1e-3, " ms"], [1e-6, " µs"], [1e-9, " ns"]],
    B: [[2 ** 30, " GiB"], [2 ** 20, " MiB"], [2 ** 10, " KiB"], [1, " B"]],
    "B/s": [[2 ** 30, " GiB/s"], [2 ** 20, " MiB/s"], [2 ** 10, " KiB/s"], [1, " B/s"]],
  };
  const DRAWN_AT_ONCE = 60;
  const css = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const colour = (row) => COLOURS[row.colour % COLOURS.length];
  const symbol = (row) => SYMBOLS[row.colour % SYMBOLS.length];
  // An older page has no short names. A name's end is then kept, since that is where most differ.
  const short = (text, length) => (text.length > length ? text.slice(0, 4) + "…" + text.slice(5 - length) : text);
  const shortName = (row, width) => (width < 520 ? row.narrow ?? short(row.name, 18) : row.wide ?? short(row.name, 32));
  // An interval whose ends are further apart than this says too little to be printed.
  const WIDEST_RATIO = 100;

  function amount(value, unit) {
    const suffix = unit === "1" ? "" : unit === "1/s" ? "/s" : " " + unit;
    const scales = SCALES[unit] || [[1e9, "G" + suffix], [1e6, "M" + suffix], [1e3, "k" + suffix], [1, suffix]];
    const [size, name] = scales.find(([least]) => Math.abs(value) >= least) || scales[scales.length - 1];
    return value === 0 ? "0" : Number((value / size).toPrecision(3)) + name;
  }

  // The padding makes labels that would merely touch count as overlapping, so that one is hidden.
  const valueAxis = (format, more) => ({
    type: "value", splitNumber: 4, axisLabel: { formatter: format, color: css("--quiet"), hideOverlap: true, padding: [0, 4], margin: 12 },
    nameTextStyle: { color: css("--quiet") },
    axisLine: { show: false }, axisTick: { show: false }, splitLine: { lineStyle: { color: css("--rule") } }, ...more,
  });
  const categoryAxis = (labels, shown, more) => ({
    type: "category", data: labels, axisTick: { show: false }, axisLine: { lineStyle: { color: css("--rule") } },
    axisLabel: { color: css("--ink"), formatter: (_, i) => shown[i], hideOverlap: true, padding: [0, 4] }, ...more,
  });
  const nameAxis = (chart, width) =>
    categoryAxis(chart.rows.map((row) => row.name), chart.rows.map((row) => shortName(row, width)), { inverse: true });
  const ticksAcross = (width) => ({ splitNumber: width < 420 ? 2 : 3 });

  // Round numbers of bytes are not round in KiB, so such an axis gets steps of its own.
  function fromZero(unit, most, steps) {
    if (!unit.startsWith("B") || !(most > 0)) return { min: 0 };
    const interval = 2 ** Math.ceil(Math.log2(most / (steps + 1)));
    return { min: 0, interval, max: Math.ceil(most / interval) * interval };
  }

  // On a log axis, one contender that is far off does not flatten the rest.
  function spread(values, unit) {
    const [least, most] = [Math.min(...values), Math.max(...values)];
    if (!(least > 0)) return { scale: true };
    return { type: "log", logBase: unit.startsWith("B") || most < 10 * least ? 2 : 10 };
  }

  // Each point is a category's index, a low and a high.
  const whiskers = (points, upright, stroke, name) => ({
    type: "custom", name, data: points.filter(([, low, high]) => low < high), silent: true, z: 3, clip: true,
    itemStyle: { color: stroke }, encode: upright ? { x: 0, y: [1, 2] } : { y: 0, x: [1, 2] },
    renderItem(_, api) {
      const [a, b] = [1, 2].map((end) => api.coord(upright ? [api.value(0), api.value(end)] : [api.value(end), api.value(0)]));
      const [dx, dy] = upright ? [4, 0] : [0, 5];
      const cap = ([x, y]) => [[x - dx, y - dy], [x + dx, y + dy], [x, y]];
      return { type: "polyline", shape: { points: [...cap(a), b, ...cap(b)] }, style: { stroke, fill: null, lineWidth: 1.5 } };
    },
  });
  const withBounds = (name, [mean, low, high], format) =>
    name + "\n" + format(mean) + (low < high ? " (" + format(low) + " to " + format(high) + ")" : "");

  const BUILDERS = {
    bars: (chart, format, width) => ({
      xAxis: valueAxis(format, {
        ...ticksAcross(width),
        ...(chart.rows.every((row) => row.values[0] >= 0)
          && fromZero(chart.unit, Math.max(...chart.rows.map((row) => row.values[2])), ticksAcross(width).splitNumber)),
      }),
      yAxis: nameAxis(chart, width),
      describe: (point) => withBounds(point.name, chart.rows[point.dataIndex].values, format),
      series: [
        { type: "bar", barMaxWidth: 20, data: chart.rows.map((row) => ({ value: row.values[0], itemStyle: { color: colour(row) } })) },
        whiskers(chart.rows.map((row, i) => [i, row.values[1], row.values[2]]), false, css("--ink")),
      ],
    }),

    // Drawn in logarithms, so that half and double lie equally far from 1.
    ratios(chart, _, width) {
      const logs = chart.rows.map((row) => row.values.map(Math.log2));
      const margin = Math.log2(1 + chart.margin);
      const times = (log) => Number((2 ** log).toPrecision(3)) + "×";
      const tooWide = ([, low, high]) => !(high - low < Math.log2(WIDEST_RATIO));
      const ends = [...logs.flatMap((each) => (tooWide(each) ? [each[0] - 2, each[0] + 2] : each)), -2 * margin, 2 * margin];
      const [least, most] = [Math.min(...ends), Math.max(...ends)];
      return {
        xAxis: valueAxis(times, ticksAcross(width)),
        yAxis: nameAxis(chart, width),
        describe: (point) => withBounds(point.name, logs[point.dataIndex].slice(0, tooWide(logs[point.dataIndex]) ? 1 : 3), times),
        series: [
          {
            type: "scatter", symbolSize: 12, z: 4,
            data: chart.rows.map((row, i) => ({ value: [logs[i][0], i], name: row.name, itemStyle: { color: colour(row), opacity: 1 } })),
            markArea: { silent: true, itemStyle: { color: css("--quiet"), opacity: 0.25 }, data: [[{ xAxis: -margin }, { xAxis: margin }]] },
          },
          whiskers(logs.map(([, low, high], i) => [i, Math.max(low, least), Math.min(high, most)]), false, css("--ink")),
          { type: "scatter", symbolSize: 0, silent: true, data: [least, most].map((end) => [end, 0]) },
        ],
      };
    },

    boxes: (chart, format, width) => ({
      xAxis: valueAxis(format, { scale: true, ...ticksAcross(width) }),
      yAxis: nameAxis(chart, width),
      describe: (point) => point.name + "\n" + chart.rows[point.dataIndex].values.map(format).join(", "),
      series: [{
        type: "boxplot", boxWidth: [8, 18],
        data: chart.rows.map((row) => ({ value: row.values, itemStyle: { color: css("--panel"), borderColor: colour(row), borderWidth: 2 } })),
      }],
    }),

    timeline: (chart, format) => ({
      xAxis: valueAxis((round) => "#" + round, { minInterval: 1, min: 1, max: "dataMax" }),
      yAxis: valueAxis(format, { scale: true }),
      legend: true,
      describe: (point) => point.seriesName + "\nround " + point.value[0] + ": " + format(point.value[1]),
      series: chart.rows.map((row) => ({
        type: "line", name: row.name, data: row.values, color: colour(row), symbol: symbol(row),
        symbolSize: row.values.length > 40 ? 3 : 7, lineStyle: { width: 1.2 },
      })),
    }),

    pareto(chart, format) {
      const acrossUnit = chart.acrossUnit ?? "B";
      const across = (value) => amount(value, acrossUnit);
      const byFirst = [...chart.rows].sort((a, b) => a.values[0] - b.values[0] || a.values[1] - b.values[1]);
      const front = byFirst.filter((row, i) => ("unbeaten" in chart
        ? chart.rows.indexOf(row) < chart.unbeaten
        : byFirst.slice(0, i).every((smaller) => row.values[1] < smaller.values[1])));
      const [first, second] = chart.axes ?? [];
      return {
        grid: { left: 8, right: 36, top: 36, bottom: 32, containLabel: true },
        xAxis: valueAxis(across, { ...spread(chart.rows.map((row) => row.values[0]), acrossUnit), name: first, nameLocation: "middle", nameGap: 32 }),
        yAxis: valueAxis(format, { ...spread(chart.rows.map((row) => row.values[1]), chart.unit), name: second, nameTextStyle: { color: css("--quiet"), align: "left" } }),
        legend: true,
        starred: front,
        describe: (point) => point.seriesName + "\n" + across(point.value[0]) + ", " + format(point.value[1]),
        series: [
          {
            type: "line", data: front.map((row) => row.values), silent: true, symbol: "circle", symbolSize: 22, showAllSymbol: true,
            itemStyle: { color: "transparent", borderColor: css("--quiet"), borderWidth: 1 }, lineStyle: { color: css("--quiet"), type: "dashed" },
          },
          ...chart.rows.map((row) => ({
            type: "scatter", name: row.name, data: [row.values], color: colour(row), symbol: symbol(row), symbolSize: 12, z: 4,
          })),
        ],
      };
    },

    rates: (chart, format) => ({
      xAxis: valueAxis((rate) => amount(rate, "1/s"), { scale: true }),
      yAxis: valueAxis(format, { type: "log" }),
      legend: true,
      describe: (point) => point.seriesName + "\n" + amount(point.value[0], "1/s") + ": " + format(point.value[1]),
      series: chart.rows.map((row) => ({
        type: "scatter", name: row.name, color: colour(row), symbol: symbol(row), symbolSize: 9,
        data: row.values.map(([rate, latency, held]) => ({ value: [rate, latency], symbol: (held ? "" : "empty") + symbol(row) })),
      })),
    }),

    lines: (chart, format) => ({
      xAxis: categoryAxis(chart.labels, chart.shortLabels ?? chart.labels.map((label) => short(label, 18))),
      yAxis: valueAxis(format, chart.log ? { type: "log" } : { min: chart.rows.every((row) => row.values.every((point) => !(point[0] < 0))) ? 0 : null }),
      legend: true,
      describe: (point) => withBounds(point.seriesName + " at " + point.name, chart.rows[point.seriesIndex].values[point.dataIndex], format)
        + (chart.notes ? "\n" + chart.notes[point.dataIndex] : ""),
      series: [
        ...chart.rows.map((row) => ({
          type: chart.unordered ? "scatter" : "line", name: row.name, data: row.values.map((point) => (point.length ? point[0] : null)),
          color: colour(row), symbol: symbol(row), symbolSize: chart.labels.length > 60 ? 3 : 9,
          showAllSymbol: true, connectNulls: "links" in chart, cursor: "links" in chart ? "pointer" : "default",
        })),
        ...chart.rows.map((row) => whiskers(row.values.map(([, low, high], i) => [i, low, high]), true, colour(row), row.name)),
        {
          type: "line", data: [],
          markLine: {
            silent: true, symbol: "none", lineStyle: { color: css("--quiet") },
            label: { show: chart.flips?.length <= 2, formatter: "winner flips", color: css("--ink") }, data: (chart.flips || []).map((step) => ({ xAxis: step })),
          },
        },
      ],
    }),
  };

  // The legend is a list below the chart, so that it wraps and can never cover the plot.
  function addLegend(figure, rows, starred = []) {
    const list = Object.assign(document.createElement("ul"), { className: "legend" });
    for (const row of rows) {
      const item = Object.assign(document.createElement("li"), { title: row.name });
      const className = `key colour${row.colour % COLOURS.length} symbol${row.colour % SYMBOLS.length}`;
      item.append(Object.assign(document.createElement("span"), { className }), row.name.length > 48 ? shortName(row, Infinity) : row.name);
      if (starred.includes(row)) item.append(" ★");
      list.append(item);
    }
    figure.append(list);
  }

  function draw(element) {
    const chart = JSON.parse(element.nextElementSibling.textContent);
    const { describe, legend, starred, ...option } = BUILDERS[chart.type](chart, (value) => amount(value, chart.unit), element.clientWidth);
    if (legend && !element.parentNode.querySelector(".legend")) addLegend(element.parentNode, chart.rows, starred);
    echarts.dispose(element);
    const drawn = echarts.init(element, null, { renderer: "svg" });
    drawn.setOption({
      animation: false,
      grid: { left: 8, right: 32, top: legend ? 24 : 8, bottom: 8, containLabel: true },
      // Rich text is drawn, never parsed as HTML, so names stay text.
      tooltip: { renderMode: "richText", confine: true, formatter: describe },
      ...option,
    });
    if (chart.links) drawn.on("click", (point) => location.assign(chart.links[point.dataIndex]));
  }

  async function copy(button) {
    const text = button.previousElementSibling;
    getSelection().selectAllChildren(text);
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      // A page that is served without TLS has no clipboard.
      button.textContent = "Selected: press Ctrl-C";
    }
  }

  function sortBy(heading) {
    const body = heading.closest("table").tBodies[0];
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    const compare = (a, b) => {
      if (!("value" in a.dataset)) return sign * a.textContent.localeCompare(b.textContent);
      const [x, y] = [a, b].map((cell) => Number(cell.dataset.value));
      return isNaN(x) - isNaN(y) || sign * (x - y) || 0;
    };
    [...heading.parentNode.cells].forEach((cell) => cell.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    // A contender that failed stays last whatever its figures, since failing is often quick.
    const isOut = (row) => row.matches(".unranked") || (!heading.hasAttribute("class") && !!row.querySelector(".failed, .wrong, .unsupported"));
    body.append(...[...body.rows].sort((a, b) => isOut(a) - isOut(b) || compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex])));
  }

  document.body.classList.add("scripted");
  for (const heading of document.querySelectorAll("th")) {
    heading.tabIndex = 0;
    heading.title = "Sort by this column";
    heading.addEventListener("click", () => sortBy(heading));
    heading.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(heading));
  }

  document.querySelectorAll(".copyable button").forEach((button) => button.addEventListener("click", () => copy(button)));

  const charts = [...document.querySelectorAll(".chart")];
  const watcher = new IntersectionObserver(
    (seen) => seen.filter((each) => each.isIntersecting && !each.target.firstChild).forEach((each) => draw(each.target)),
    { rootMargin: "600px" });
  charts.forEach((element, i) => (i < DRAWN_AT_ONCE ? draw(element) : watcher.observe(element)));
  const redraw = () => charts.filter((element) => element.firstChild).forEach(draw);
  let width = innerWidth;
  addEventListener("resize", () => width !== innerWidth && ((width = innerWidth), redraw()));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
})();
