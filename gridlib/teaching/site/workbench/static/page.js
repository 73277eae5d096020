// Where the workbench starts on each kind of page. Nothing here loads Python.
import { openLesson, showProgress } from "./lesson.js";
import { openPractice } from "./practice.js";

const OPENERS = { index: showProgress, lesson: openLesson, practice: openPractice };
for (const kind of document.body.classList) OPENERS[kind]?.();
