// The student's name and address, which go in their zip. They are asked for once.

import { ask, h, paragraphs, reasonOf } from "../dom";
import * as storage from "../storage";

export const AUTHOR = "author";

export interface Author {
  name: string;
  email: string;
}

export function storedAuthor(): Author | null {
  return storage.readJson<Author>(AUTHOR);
}

/** Asks until `use` accepts the answer, and keeps that one. Gives null if the student cancels. */
export async function askForAuthor<Value>(use: (author: Author) => Promise<Value>, yes: string) {
  const known = storedAuthor();
  const name = h("input", { autocomplete: "name", value: known?.name });
  const email = h("input", { autocomplete: "email", inputmode: "email", value: known?.email });
  const complaint = h("p", { class: "notice bad", role: "alert", hidden: true });
  const form = [
    ...paragraphs(
      "These go in the zip, so that your teacher knows whose it is. They are not sent anywhere, and you can leave them empty.",
    ),
    h("label", {}, "Your full name", name),
    h("label", {}, "Your school email address", email),
    complaint,
  ];
  while (await ask("Whose work is this?", form, yes)) {
    const author = { name: name.value.trim(), email: email.value.trim() };
    try {
      const value = await use(author);
      storage.write(AUTHOR, JSON.stringify(author));
      return value;
    } catch (error) {
      complaint.textContent = reasonOf(error);
      complaint.hidden = false;
    }
  }
  return null;
}
