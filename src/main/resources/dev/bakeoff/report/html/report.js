// Draws each figure from the JSON beside it, and makes tables sortable.
// A site's older pages load its newest copy of this file, so the JSON may only gain fields.
(() => {
  "use strict";
  // Okabe and Ito's colours, which the colour-blind can tell apart; symbols differ too.
  const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#b8a900", "#8a8a8a"];
  const SYMBOLS = ["circle", "rect", "triangle", "diamond", "roundRect"];
  const SCALES = {
    s: [[1, " s"], [1e-3, " ms"], [1e-6, " µs"], [1e-9, " ns"]],
    B: [[1e9, " GB"], [1e6, " MB"], [1e3, " kB"], [1, " B"]],
  };
  const DRAWN_AT_ONCE = 60;
  const css = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
  const colour = (row) => COLOURS[row.colour % COLOURS.length];
  const symbol = (row) => SYMBOLS[row.colour % SYMBOLS.length];
  const short = (text, length) => (text.length > length ? text.slice(0, length - 1) + "…" : text);

  function amount(value, unit) {
    const suffix = unit === "1" ? "" : unit === "1/s" ? "/s" : " " + unit;
    const scales = SCALES[unit] || [[1e9, "G" + suffix], [1e6, "M" + suffix], [1e3, "k" + suffix], [1, suffix]];
    const [size, name] = scales.find(([least]) => Math.abs(value) >= least) || scales[scales.length - 1];
    return value === 0 ? "0" : Number((value / size).toPrecision(3)) + name;
  }

  const valueAxis = (format, more) => ({
    type: "value", splitNumber: 4, axisLabel: { formatter: format, color: css("--quiet"), hideOverlap: true },
    axisLine: { show: false }, axisTick: { show: false }, splitLine: { lineStyle: { color: css("--rule") } }, ...more,
  });
  const categoryAxis = (labels, length, more) => ({
    type: "category", data: labels, axisTick: { show: false }, axisLine: { lineStyle: { color: css("--rule") } },
    axisLabel: { color: css("--ink"), formatter: (label) => short(label, length) }, ...more,
  });
  const nameAxis = (chart, width) =>
    categoryAxis(chart.rows.map((row) => row.name), Math.round(width / 19), { inverse: true });
  const legend = (rows) => ({
    type: rows.length > 8 ? "scroll" : "plain", bottom: 0, itemWidth: 14, itemHeight: 10, data: rows.map((row) => row.name), formatter: (name) => short(name, 24),
    textStyle: { color: css("--ink") }, pageTextStyle: { color: css("--ink") },
  });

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
      xAxis: valueAxis(format, { min: chart.rows.every((row) => row.values[0] >= 0) ? 0 : null }),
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
      const ends = [...logs.flat(), -2 * margin, 2 * margin];
      return {
        xAxis: valueAxis(times),
        yAxis: nameAxis(chart, width),
        describe: (point) => withBounds(point.name, logs[point.dataIndex], times),
        series: [
          {
            type: "scatter", symbolSize: 12, z: 4,
            data: chart.rows.map((row, i) => ({ value: [logs[i][0], i], name: row.name, itemStyle: { color: colour(row), opacity: 1 } })),
            markArea: { silent: true, itemStyle: { color: css("--quiet"), opacity: 0.25 }, data: [[{ xAxis: -margin }, { xAxis: margin }]] },
          },
          whiskers(logs.map(([, low, high], i) => [i, low, high]), false, css("--ink")),
          { type: "scatter", symbolSize: 0, silent: true, data: [Math.min(...ends), Math.max(...ends)].map((end) => [end, 0]) },
        ],
      };
    },

    boxes: (chart, format, width) => ({
      xAxis: valueAxis(format, { scale: true }),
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
      legend: legend(chart.rows),
      describe: (point) => point.seriesName + "\nround " + point.value[0] + ": " + format(point.value[1]),
      series: chart.rows.map((row) => ({
        type: "line", name: row.name, data: row.values, color: colour(row), symbol: symbol(row),
        symbolSize: row.values.length > 40 ? 3 : 7, lineStyle: { width: 1.2 },
      })),
    }),

    pareto(chart, format) {
      const bySize = chart.rows.map((row) => row.values).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
      const front = bySize.filter((point, i) => bySize.slice(0, i).every((smaller) => point[1] < smaller[1]));
      return {
        xAxis: valueAxis((size) => amount(size, "B")),
        yAxis: valueAxis(format),
        legend: legend(chart.rows),
        describe: (point) => point.seriesName + "\n" + amount(point.value[0], "B") + ", " + format(point.value[1]),
        series: [
          { type: "line", data: front, silent: true, symbol: "none", lineStyle: { color: css("--quiet"), type: "dashed" } },
          ...chart.rows.map((row) => ({
            type: "scatter", name: row.name, data: [row.values], color: colour(row), symbol: symbol(row), symbolSize: 12,
            label: { show: front.includes(row.values), position: "top", color: css("--ink"), formatter: () => short(row.name, 20) },
            labelLayout: { hideOverlap: true },
          })),
        ],
      };
    },

    rates: (chart, format) => ({
      xAxis: valueAxis((rate) => amount(rate, "1/s"), { scale: true }),
      yAxis: valueAxis(format, { type: "log" }),
      legend: legend(chart.rows),
      describe: (point) => point.seriesName + "\n" + amount(point.value[0], "1/s") + ": " + format(point.value[1]),
      series: chart.rows.map((row) => ({
        type: "scatter", name: row.name, color: colour(row), symbol: symbol(row), symbolSize: 9,
        data: row.values.map(([rate, latency, held]) => ({ value: [rate, latency], symbol: (held ? "" : "empty") + symbol(row) })),
      })),
    }),

    lines: (chart, format) => ({
      xAxis: categoryAxis(chart.labels, 18),
      yAxis: valueAxis(format, chart.log ? { type: "log" } : { min: chart.rows.every((row) => row.values.every((point) => !(point[0] < 0))) ? 0 : null }),
      legend: legend(chart.rows),
      describe: (point) => withBounds(point.seriesName + " at " + point.name, chart.rows[point.seriesIndex].values[point.dataIndex], format),
      series: [
        ...chart.rows.map((row) => ({
          type: "line", name: row.name, data: row.values.map((point) => (point.length ? point[0] : null)),
          color: colour(row), symbol: symbol(row), symbolSize: 7,
        })),
        ...chart.rows.map((row) => whiskers(row.values.map(([, low, high], i) => [i, low, high]), true, colour(row), row.name)),
        {
          type: "line", data: [],
          markLine: {
            silent: true, symbol: "none", lineStyle: { color: css("--quiet") },
            label: { formatter: "winner flips", color: css("--ink") }, data: (chart.flips || []).map((step) => ({ xAxis: step })),
          },
        },
      ],
    }),
  };

  function draw(element) {
    const chart = JSON.parse(element.nextElementSibling.textContent);
    const { describe, ...option } = BUILDERS[chart.type](chart, (value) => amount(value, chart.unit), element.clientWidth);
    echarts.dispose(element);
    echarts.init(element, null, { renderer: "svg" }).setOption({
      animation: false,
      grid: { left: 8, right: 28, top: option.legend ? 24 : 8, bottom: !option.legend ? 8 : chart.rows.length > 4 ? 64 : 44, containLabel: true },
      // Rich text is drawn, never parsed as HTML, so names stay text.
      tooltip: { renderMode: "richText", confine: true, formatter: describe },
      ...option,
    });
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
    body.append(...[...body.rows].sort((a, b) => compare(a.cells[heading.cellIndex], b.cells[heading.cellIndex])));
  }

  document.body.classList.add("scripted");
  for (const heading of document.querySelectorAll("th")) {
    heading.tabIndex = 0;
    heading.addEventListener("click", () => sortBy(heading));
    heading.addEventListener("keydown", (event) => event.key === "Enter" && sortBy(heading));
  }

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
