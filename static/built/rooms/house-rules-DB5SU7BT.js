/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d,e}from"./chunk-QF5665JR.js";import"./chunk-J7KKXMCP.js";import"./chunk-72ET3XUX.js";export{e as openRules,c as presetChoice,d as rulesCard,b as rulesChoice,a as tableOf};
