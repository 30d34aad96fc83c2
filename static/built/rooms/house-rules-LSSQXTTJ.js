/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d,e}from"./chunk-FU2HJTN6.js";import"./chunk-255LVCNZ.js";import"./chunk-EIRS7WPZ.js";export{e as openRules,c as presetChoice,d as rulesCard,b as rulesChoice,a as tableOf};
