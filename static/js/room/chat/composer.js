// Where a message is written. It always says who will read it, and never guesses: if that
// audience ceases to exist under a draft, nothing is sent until another is chosen.

import { byId, field, h, morph } from "../../dom.js";
import { t } from "../../texts.js";
import { button, icon, iconButton, toast } from "../../widgets.js";

/** @import { Room } from "../room.js" */

const PHRASES = ["hello", "ally", "well_played", "oops", "thanks", "good_game"];
const MAX_LENGTH = 1000;

/**
 * Those whom this viewer may write to. A whisper's key is its person, who may change seats.
 * @param {Room} room
 */
function audiences({ view, nameOf, humanSeats }) {
  const spectators = {
    key: "spectators",
    to: "spectators",
    label: t(view.you ? "chat.for.spectators" : "chat.for.gallery"),
  };
  if (!view.you) return [spectators];
  const others = humanSeats.filter((seat) => seat !== view.you);
  return [
    { key: "table", to: "table", label: t("chat.for.table") },
    ...others.map((seat) => ({
      key: view.seats[seat].person ?? "",
      to: seat,
      label: t("chat.for.whisper", { name: nameOf(seat) }),
    })),
    ...(view.status === "over" ? [spectators] : []),
  ];
}

/** @param {Room} room @param {() => void} onSend */
export function createComposer(room, onSend) {
  const host = byId("composer");
  const box = () => host.querySelector("input");
  let [chosen, phrasesShown] = ["", false];
  /**
   * On a shared device, each person has their own draft.
   * @type {Map<string | undefined, [string, string]>}
   */
  const drafts = new Map();
  /** @type {string | undefined} */
  let writer;

  /** @param {object} fields */
  async function send(fields) {
    const audience = audiences(room).find(({ key }) => key === chosen);
    if (!audience) {
      toast(t("chat.for.choose"));
      return false;
    }
    onSend();
    return room.send("chat", { ...fields, to: audience.to });
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const input = box();
    const text = input?.value.trim();
    if (!input || !text) return;
    input.focus();
    const excess = [...text].length - MAX_LENGTH;
    if (excess > 0) return toast(t("chat.too_long", { n: excess }));
    input.value = "";
    if (!(await send({ text }))) input.value ||= text;
  }

  function phrases() {
    const { order, you, state, neighbours, status } = room.view;
    const say = (
      /** @type {string} */ phrase,
      /** @type {string | undefined} */ about = undefined,
    ) =>
      button(
        t(`chat.phrase.${phrase}`, { about: about && room.nameOf(about) }),
        () => {
          phrasesShown = false;
          send({ phrase, about });
          byId("phrases").focus();
        },
        { class: "small", key: `${phrase} ${about}` },
      );
    return h(
      "div",
      { key: "phrases", class: "row phrases" },
      PHRASES.filter((phrase) => phrase !== "ally" || neighbours).map((phrase) => say(phrase)),
      status === "playing" &&
        order.length > 2 &&
        order.filter((seat) => seat !== you).map((seat) => say("stop", seat)),
      state?.actor && state.actor !== you && say("your_turn", state.actor),
    );
  }

  function update() {
    const input = box();
    if (input && writer !== room.me?.person) {
      drafts.set(writer, [chosen, input.value]);
      [chosen, input.value] = drafts.get(room.me?.person) ?? ["", ""];
    }
    writer = room.me?.person;
    const open = audiences(room);
    if (!open.some(({ key }) => key === chosen)) chosen = input?.value ? "" : open[0].key;
    const options = [...(chosen ? [] : [{ key: "", label: t("chat.for.choose") }]), ...open];
    const whispering = !["", "table", "spectators"].includes(chosen);
    const choose = (/** @type {Event} */ event) => ((chosen = field(event).value), update());
    morph(
      host,
      h(
        "form",
        { class: ["composer", whispering && "whisper"], onsubmit },
        h(
          "label",
          { class: "audience" },
          icon(whispering ? "lock" : chosen === "table" ? "people" : "eye"),
          h("span", null, t("chat.for.label")),
          h(
            "select",
            { onchange: choose },
            options.map(({ key, label }) =>
              h("option", { key, value: key, selected: key === chosen }, label),
            ),
          ),
        ),
        phrasesShown && phrases(),
        h(
          "div",
          { key: "entry", class: "entry" },
          iconButton("smile", t("chat.phrases"), () => ((phrasesShown = !phrasesShown), update()), {
            id: "phrases",
            "aria-expanded": phrasesShown,
          }),
          h("input", {
            "aria-label": t("chat.message"),
            placeholder: t("chat.message"),
            autocomplete: "off",
            enterkeyhint: "send",
            dir: "auto",
          }),
          h(
            "button",
            { key: "send", class: "primary round", "aria-label": t("chat.send") },
            icon("send"),
          ),
        ),
      ),
    );
  }

  return {
    update,
    /** @param {string} person */
    replyTo(person) {
      if (!audiences(room).some(({ key }) => key === person)) return toast(t("chat.gone"));
      chosen = person;
      update();
      box()?.focus();
    },
  };
}
