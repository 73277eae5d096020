// Runs before a page's own scripts. `measureSlide` lists what is cut off or too small on the slide that is showing.
{
  const written = new WeakMap(); // the smallest type on each canvas, in the canvas's own pixels
  const { fillText, drawImage } = CanvasRenderingContext2D.prototype;
  Object.assign(CanvasRenderingContext2D.prototype, {
    drawImage(...values) {
      written.delete(this.canvas); // Each painting starts with the cells' colours.
      drawImage.apply(this, values);
    },
    fillText(...values) {
      const size = parseFloat(this.font) * this.getTransform().d;
      written.set(this.canvas, Math.min(size, written.get(this.canvas) ?? Infinity));
      fillText.apply(this, values);
    },
  });

  /** The size on the screen of an element's own writing, or NaN if it has none. */
  function typeSize(element, magnification) {
    const { width, height } = element.getBoundingClientRect();
    if (width <= 2 * magnification || !element.checkVisibility({ visibilityProperty: true })) return NaN;
    if (element.matches("canvas")) return (written.get(element) * height) / element.height;
    // test_slides.py puts the smallest type of a picture in its alt text, in the picture's own pixels.
    if (element.matches("img")) return (element.alt.match(/smallest type: (.+)/)?.[1] * width) / element.naturalWidth;
    const hasText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
    if (!hasText && !element.matches("select, input[type=text], input:not([type])")) return NaN;
    const scale = element.getScreenCTM?.().d ?? element.currentCSSZoom * magnification;
    return parseFloat(getComputedStyle(element).fontSize) * scale;
  }

  window.smallestType = (frame) => {
    const magnification = frame.getBoundingClientRect().width / frame.offsetWidth;
    const sizes = [...frame.querySelectorAll("*")].map((element) => [typeSize(element, magnification), element]);
    const [size, element] = sizes.filter(([size]) => size).sort(([one], [other]) => one - other)[0] ?? [Infinity, frame];
    return { size, what: `<${element.localName}> ${element.textContent.slice(0, 30)}` };
  };

  window.measureSlide = async (frame, leastType) => {
    const all = (selector) => [...frame.querySelectorAll(selector)].filter((element) => element.checkVisibility());
    function faults() {
      const below = frame.scrollHeight - frame.clientHeight;
      const boxes = [frame, ...all("pre, table, .output, .gridlib-tables, .cm-scroller, .jp-OutputArea-output")];
      const beside = Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
      const { size, what } = smallestType(frame);
      return [
        below > 1 && `${below} px too tall`,
        beside > 1 && `${beside} px too wide`,
        size < leastType && `type of ${size.toFixed(1)} px in ${what}`,
      ].filter(Boolean);
    }
    // A busy machine may not have fitted the slide yet. A real fault stays.
    async function settledFaults() {
      for (let tries = 0; ; tries++) {
        await Promise.all(all("img").map((image) => image.decode()));
        for (let count = 0; count < 4; count++) await new Promise(requestAnimationFrame);
        if (!faults().length || tries === 15) return faults();
      }
    }
    const found = await settledFaults();
    for (const summary of found.length ? [] : all("summary")) {
      summary.click();
      found.push(...(await settledFaults()).map((fault) => `${fault} with "${summary.textContent.slice(0, 20)}" open`));
    }
    return found;
  };
}
