// Where a message is written. It always says who will read it, and never guesses: when a whisper's
// recipient goes, or any audience under a draft, nothing is sent until another is chosen.

import { button, byId, field, flexRow, h, icon, iconButton, morph, personName, t, toast, token } from "#platform";
import { inTeams } from "#games/rule-texts.js";
import { whoButtons } from "../people/identity.js";
import { createPreview } from "./preview.js";

/** @import { Commands, Pointing, Room, Session } from "../types.js" */

const PHRASES = ["hello", "well_played", "oops", "thanks", "good_game"];
/** Those that take one tap. */
const REACTIONS = { well_played: "👏", oops: "😬", thanks: "🙏" };
const MAX_LENGTH = 1000;
const PUBLIC = ["table", "spectators"];

/**
 * Those whom a person may write to. A whisper's key is its recipient, who may change seats.
 * @param {Session} session
 * @returns {{key: string, to: string, person?: string, bot?: string, label: string}[]}
 */
function audiences({ view, nameOf, hosting }) {
  const spectators = {
    key: "spectators",
    to: "spectators",
    label: t(view.you || view.status === "over" ? "chat.for.spectators" : "chat.for.gallery"),
  };
  if (!view.you && hosting)
    return [{ key: "table", to: "table", label: t("chat.for.everyone") }, spectators];
  if (!view.you) return [spectators];
  const whispers = view.order.flatMap((seat) => {
    const { person, bot } = view.seats[seat];
    if (!person || seat === view.you || (bot && view.status !== "playing")) return [];
    return {
      key: person,
      to: seat,
      person,
      bot,
      label: t("chat.for.whisper", { name: nameOf(seat) }),
    };
  });
  return [
    { key: "table", to: "table", label: t("chat.for.table") },
    ...whispers,
    ...(view.status === "over" ? [spectators] : []),
  ];
}

/** Who would read the draft. None when it must be chosen again. @param {Session} session */
function audienceOf(session) {
  const { draft } = session;
  const open = audiences(session);
  const chosen = open.find(({ key }) => key === draft.audience);
  if (chosen || draft.text || draft.marks.length || !PUBLIC.includes(draft.audience ?? "table"))
    return chosen;
  draft.audience = open[0].key;
  return open[0];
}

/** @param {Room} room @param {Pointing} pointing @param {() => void} onSend @param {() => void} onEdit */
export function createComposer(room, pointing, onSend, onEdit) {
  const host = byId("composer");
  const box = () => host.querySelector("input");
  const preview = createPreview(update);
  let phrasesShown = false;

  /** @param {Session} session @param {Commands["chat"]} fields */
  function send(session, fields) {
    const audience = audienceOf(session);
    if (!audience) return void toast(t("chat.for.choose"));
    const { draft } = session;
    const marks = draft.marks.length ? draft.marks : undefined;
    if (fields.text) draft.text = "";
    draft.marks = [];
    pointing.finish();
    onSend();
    session.send("chat", { ...fields, marks, to: audience.to, person: audience.person });
  }

  /** @param {Session} session */
  function submit(session) {
    const text = session.draft.text.trim();
    if (!text && !session.draft.marks.length) return;
    box()?.focus();
    const excess = [...text].length - MAX_LENGTH;
    if (excess > 0) toast(t("chat.too_long", { n: excess }));
    else send(session, { text: text || undefined, plain: session.draft.plain || undefined });
  }

  /** @param {Session} session */
  function phrases(session) {
    const { order, you, state, neighbours, status, rules } = session.view;
    /** @param {string} phrase @param {string} [about] */
    const say = (phrase, about) =>
      button(
        t(`chat.phrase.${phrase}`, { about: about && session.nameOf(about) }),
        () => {
          phrasesShown = false;
          send(session, { phrase, about });
          byId("phrases").focus();
        },
        { class: "small", key: `${phrase} ${about}` },
      );
    return h(
      "div",
      { key: "phrases", class: "row phrases" },
      neighbours && !inTeams(rules) && say("ally"),
      status === "playing" &&
        order.length > 2 &&
        order
          .filter((seat) => seat !== you && seat !== audienceOf(session)?.to)
          .map((seat) => say("stop", seat)),
      PHRASES.map((phrase) => say(phrase)),
      state?.actor && state.actor !== you && say("your_turn", state.actor),
    );
  }

  /** What the draft points at. @param {Session} session */
  function marks({ draft }) {
    const clear = () => ((draft.marks = []), room.refresh(), box()?.focus());
    return h(
      "p",
      { key: "marks", class: "drafted" },
      icon("point"),
      h(
        "span",
        { class: "grow" },
        draft.marks.length ? pointing.say(draft.marks) : t("chat.point.how"),
      ),
      draft.marks.length > 0 && iconButton("close", t("chat.point.clear"), clear),
    );
  }

  /** An answer to a whispered deal is easily sent to everyone. @param {Session} session */
  function aloud({ view, chat, nameOf, draft }) {
    const whispered = (view.requests ?? []).filter(({ seq }) => chat.some((each) => each.seq === seq && each.recipient));
    const asker = [...room.offers, ...whispered].find(({ from }) => from !== view.you)?.from;
    if (!asker) return undefined;
    const whisper = () => {
      draft.audience = view.seats[asker].person;
      onEdit();
      room.refresh();
      box()?.focus();
    };
    return h(
      "p",
      { key: "aloud", class: "drafted" },
      h("span", { class: "grow" }, t("chat.aloud")),
      button(t("chat.aloud_whisper", { name: nameOf(asker) }), whisper, { class: "small", icon: "lock" }),
    );
  }

  /** @param {Session} session */
  function form(session) {
    const chosen = audienceOf(session)?.key ?? "";
    const options = [
      ...(chosen ? [] : [{ key: "", label: t("chat.for.choose") }]),
      ...audiences(session),
    ];
    const whispering = chosen && !PUBLIC.includes(chosen);
    /** @param {"text" | "audience"} part */
    const edit = (part) => (/** @type {Event} */ event) => {
      session.draft[part] = field(event).value;
      onEdit();
      if (part === "audience") room.refresh();
      else update();
    };
    const { to } = audienceOf(session) ?? {};
    const short = whispering && to ? personName({ ...session.view.seats[to], temper: undefined, bot: undefined }) : t(`chat.for.short.${chosen || "none"}`);
    const audience = h(
      "label",
      { key: "audience", class: "audience" },
      whispering && to ? [icon("lock"), token(to)] : icon(chosen === "table" ? "people" : "eye"),
      h("span", { "aria-hidden": true }, short),
      h(
        "select",
        { onchange: edit("audience"), "aria-label": t("chat.for.label") },
        options.map(({ key, label }) => h("option", { key, value: key, selected: key === chosen }, label)),
      ),
    );
    const written = session.draft.text || session.draft.marks.length || pointing.asked();
    const reactions = Object.entries(REACTIONS).map(([phrase, sign]) =>
      button(sign, () => send(session, { phrase }), {
        key: phrase,
        class: "quiet reaction",
        "aria-label": t("chat.react", { text: t(`chat.phrase.${phrase}`) }),
      }),
    );
    const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), submit(session));
    return h(
      "form",
      { key: session.person, class: ["composer", whispering && "whisper"], onsubmit },
      phrasesShown && phrases(session),
      pointing.possible() && (pointing.asked() || session.draft.marks.length > 0) && marks(session),
      preview(session, to),
      chosen === "table" && session.draft.text && aloud(session),
      h(
        "div",
        { key: "entry", class: "entry" },
        audience,
        iconButton("smile", t("chat.phrases"), () => ((phrasesShown = !phrasesShown), update()), {
          id: "phrases",
          "aria-expanded": phrasesShown,
        }),
        pointing.possible() &&
          iconButton("point", t("chat.point.title"), pointing.toggle, {
            key: "point",
            "aria-pressed": pointing.asked(),
          }),
        h("input", {
          key: "text",
          "aria-label": t("chat.message"),
          placeholder: room.people.length > 1 ? t("chat.message_of", session) : t("chat.placeholder"),
          autocomplete: "off",
          enterkeyhint: "send",
          dir: "auto",
          oninput: edit("text"),
        }),
        written
          ? h("button", { key: "send", class: "primary round", "aria-label": t("chat.send") }, icon("send"))
          : reactions,
      ),
    );
  }

  const curtain = () =>
    h(
      "div",
      { key: "curtain", class: "composer curtain" },
      h("p", { class: "muted", tabindex: -1 }, icon("lock"), " ", t("chat.curtain")),
      flexRow(
        "even",
        whoButtons(room.people, (session) => (room.uncover(session), box()?.focus())),
      ),
    );

  function update() {
    const { session } = room;
    const typing = host.contains(document.activeElement);
    morph(host, room.curtained ? curtain() : form(session));
    const input = box();
    if (input && input.value !== session.draft.text) input.value = session.draft.text;
    // The rest of what was being typed must reach neither a box nor a button.
    if (typing && !host.contains(document.activeElement)) host.querySelector("p")?.focus();
  }

  return {
    update,
    /** @param {string} person Or `table`. */
    replyTo(person, focus = true) {
      const { session } = room;
      if (!audiences(session).some(({ key }) => key === person)) return toast(t("chat.gone"));
      session.draft.audience = person;
      onEdit();
      room.refresh();
      if (focus) box()?.focus();
    },
  };
}
