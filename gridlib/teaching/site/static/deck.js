// The slide show. The address holds the slide's number, so it can be shared.
import { latinKey } from "../../../views/static/dom.js";
import { fit, magnify, refit } from "../../../views/static/lab/fit.js";
import { closeOptions, closeOtherOptions } from "../../../views/static/lab/options.js";
import { Remote, hintsIn } from "../../../views/static/lab/remote.js";
import { _ } from "../../../views/static/language.js";

const slides = [...document.querySelectorAll(".slide")];
const SWIPE = 60; // pixels
const isFramed = matchMedia("print, (min-width: 900px) and (min-height: 540px)"); // as in deck.css
let current = 0;

const fragmentsOf = (slide) => [...slide.querySelectorAll('[data-slide="fragment"]')];

const box = () => slides[current].firstElementChild;
const focus = () => slides[current].focus({ preventScroll: true });
const remote = new Remote({ box, focus, turn: step, jump: (index) => show(index < 0 ? Infinity : index) }, hintsIn(_));

/** On a phone a slide scrolls, and nothing shrinks or grows. */
function layOut(how = fit) {
  magnify();
  box().classList.toggle("gridlib-slide", isFramed.matches);
  if (isFramed.matches) how(box());
}

function show(wanted) {
  current = Math.max(0, Math.min(slides.length - 1, wanted));
  slides.forEach((slide, index) => (slide.hidden = index !== current));
  reveal(0);
  remote.reset();
  closeOptions(box());
  layOut();
  focus();
  scrollTo(0, 0);
  document.getElementById("place").value = `${current + 1} / ${slides.length}`;
  document.body.style.setProperty("--progress", `${(100 * (current + 1)) / slides.length}%`);
  history.replaceState(null, "", `#${current + 1}`);
}

/** Show so many of this slide's fragments, each with the cells that follow it. */
function reveal(count) {
  let passed = 0;
  for (const cell of slides[current].querySelectorAll(".cell")) {
    passed += cell.dataset.slide === "fragment";
    cell.classList.toggle("waiting", passed > count);
  }
}

function step(direction) {
  const fragments = fragmentsOf(slides[current]);
  const count = fragments.filter((cell) => !cell.classList.contains("waiting")).length + direction;
  if (count >= 0 && count <= fragments.length) return reveal(count);
  if (!slides[current + direction]) return;
  show(current + direction);
  if (direction < 0) reveal(Infinity);
}

function followAddress() {
  const name = decodeURIComponent(location.hash.slice(1));
  show(/^\d+$/.test(name) ? name - 1 : slides.indexOf(document.getElementById(name)?.closest(".slide")));
}

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

function onKey(event) {
  const action = { f: toggleFullScreen, Escape: focus }[latinKey(event)];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

function followSwipes() {
  let start = null;
  addEventListener("touchstart", ({ touches, target }) => {
    const isTaken = target.closest("input, [role=application], .gridlib-code") || scrollsSideways(target);
    start = touches.length === 1 && !isTaken && visualViewport.scale <= 1.01 ? touches[0] : null;
  });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start) return;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.abs(across) > Math.max(SWIPE, 2 * Math.abs(down))) step(-Math.sign(across));
  });
}

function scrollsSideways(target) {
  const box = target.closest("pre, table, .output");
  return box?.scrollWidth > box?.clientWidth;
}

function fitForPaper() {
  for (const slide of slides) {
    slide.hidden = false;
    slide.firstElementChild.classList.add("gridlib-slide");
    fit(slide.firstElementChild);
    slide.hidden = slide !== slides[current];
  }
}

function start() {
  for (const [id, action] of Object.entries({ back: () => step(-1), forward: () => step(1), "whole-screen": toggleFullScreen })) {
    document.getElementById(id).onclick = () => {
      action();
      focus(); // or the next Space would press the button again
    };
  }
  addEventListener("keydown", onKey);
  addEventListener("keydown", (event) => remote.onKey(event), true);
  addEventListener("click", closeOtherOptions, true);
  addEventListener("hashchange", followAddress);
  for (const type of ["resize", "afterprint"]) addEventListener(type, () => layOut());
  // Only now are the widgets' pictures in their places.
  matchMedia("print").addEventListener("change", ({ matches }) => matches && fitForPaper());
  addEventListener("beforeprint", fitForPaper);
  // A picture arrives, or a widget finds its size.
  const growth = new ResizeObserver(() => requestAnimationFrame(() => layOut(refit)));
  for (const cell of document.querySelectorAll(".cell")) growth.observe(cell);
  followSwipes();
  followAddress();
}

if (slides.length) start();
