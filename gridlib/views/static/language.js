// The browser's half of gridlib.language. Each message is a whole sentence, with {named} places to fill.
import { TRANSLATIONS, pluralForm } from "./catalogue.js";

const fill = (message, values) => message.replace(/\{(\w+)\}/g, (place, name) => values[name] ?? place);
const formsOf = (message) => (Object.hasOwn(TRANSLATIONS, message) ? TRANSLATIONS[message] : []);

/** The message in the reader's language, with its places filled. */
export const _ = (message, values = {}) => fill(formsOf(message)[0] ?? message, values);

/** The form that suits the count, which also fills {count} unless `values` has its own. */
export const ngettext = (singular, plural, count, values = {}) =>
  fill(formsOf(singular)[pluralForm(count)] ?? (count === 1 ? singular : plural), { count, ...values });
