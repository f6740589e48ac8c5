// One file that holds all of the visitor's work. `docs/site.md` gives its format.
import { newKey } from "./added.js";
import { standingResult } from "./earning.js";
import { isNewerRecord, isRecord, mergedRecords, readRecord } from "./record.js";
import { add } from "./shared.js";
import { FORMAT, isItem, isObject, store } from "./store.js";

const KIND = "regression-lessons work";
const MOST_MEGABYTES = 10; // More than a browser will store.
const PATH = /^[^/]+\/[^/]+$/;

// Its message says why nothing was loaded.
export class Refused extends Error {}

export function download(text, name, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  add(null, "a", "", { href, download: name }).click();
}

// Returns the file's `name`, and `hasRecord`: whether the practice record could be read, and so is in it.
export function saveWork() {
  const practice = readRecord(store.record);
  const work = { kind: KIND, format: FORMAT, cells: Object.fromEntries(store.items()), practice };
  const name = `regression-work-${new Date().toJSON().slice(0, 10)}.json`;
  download(JSON.stringify(work, null, 1), name, "application/json");
  return { name, hasRecord: practice !== null };
}

const lessonOf = (path) => path.split("/")[0];
const isOurs = (path) => COURSE_OUTLINE.some(({ name }) => name === lessonOf(path));

async function workIn(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new Refused(`It is larger than ${MOST_MEGABYTES} MB, which no file of work is.`);
  let work;
  try {
    work = JSON.parse(await file.text());
  } catch {
    throw new Refused("It is damaged or cut short, or it is not a file of work. Save it again from the other browser.");
  }
  if (work?.nbformat) throw new Refused("It is a notebook. Open it in JupyterLab, or choose a file that this page saved.");
  if (work?.kind !== KIND) throw new Refused("It is not a file of work. Choose one that this page saved.");
  if (work.format > FORMAT || isNewerRecord(work.practice)) {
    throw new Refused("A newer version of the course saved it. Reload this page, or use the site that saved it.");
  }
  const cells = isObject(work.cells) && Object.entries(work.cells);
  const isCell = ([path, item]) => PATH.test(path) && isItem(item) && "text" in item;
  if (work.format !== FORMAT || !cells || !cells.every(isCell) || !(work.practice === null || isRecord(work.practice))) {
    throw new Refused("It is damaged. Save it again from the other browser.");
  }
  if (cells.length && !cells.some(([path]) => isOurs(path))) {
    throw new Refused("It is from another course: this site has none of its lessons.");
  }
  return { cells, practice: work.practice };
}

// The file's version of a cell that differs here, as a cell of its own just beneath.
function besides(key, own, theirs) {
  const { text, at } = theirs;
  const order = own.after ? (own.order ?? 0) + Number.EPSILON * 1e6 : -Date.now();
  return { text, at, after: own.after ?? [key], order, loaded: true, aside: true };
}

// Returns the paths of the cells that are `new` and of those that `differ`, and how many were `here`.
function mergeCells(cells, toWrite) {
  const [present, report] = [store.items(), { new: [], differ: [], here: 0 }];
  for (const [path, theirs] of cells) {
    const [lesson, key] = path.split("/");
    const [own, items] = [present.get(path), store.items(`${lesson}/`)];
    if (!own) {
      toWrite.set(path, { ...theirs, loaded: true });
      report.new.push(path);
    } else if (own.text === theirs.text) {
      if (theirs.result && !standingResult(own, items)) toWrite.set(path, { ...own, result: theirs.result });
      report.here++;
    } else if ([...items.values()].some(({ text, after }) => after && text === theirs.text)) {
      report.here++; // The same file was loaded before.
    } else {
      const [copy, copysKey] = [besides(key, own, theirs), newKey()];
      const renamed = (cell) => (cell.key === key ? { ...cell, key: copysKey } : cell);
      if (theirs.result) copy.result = { ...theirs.result, earnedBy: theirs.result.earnedBy.map(renamed) };
      toWrite.set(`${lesson}/${copysKey}`, copy);
      report.differ.push(`${lesson}/${copysKey}`);
    }
  }
  return report;
}

// Add a file's work to what is here, all of it or none. Returns what `mergeCells` does, with the
// cells of lessons that are `elsewhere`, and how many `skills` the file had.
export async function loadWork(file) {
  const { cells, practice } = await workIn(file);
  const toWrite = new Map();
  const report = mergeCells(cells, toWrite);
  const [skills, record] = [Object.keys(practice?.skills ?? {}).length, readRecord(store.record)];
  const merged = skills && record ? JSON.stringify(mergedRecords(record, practice), null, 1) : "";
  if (!store.writeAll(toWrite, merged)) {
    throw new Refused("This browser's storage is full or blocked, or holds work from a newer version of the course.");
  }
  const elsewhere = cells.filter(([path]) => !isOurs(path)).length;
  return { ...report, elsewhere, skills, isRecordUnreadable: !record };
}
