/* Generated from static/src by `make client`. Do not edit. */
import{c as a,d as b,e as c,f as d,g as e}from"./chunk-QNAPBPPE.js";import"./chunk-HVKYFPEN.js";import"./chunk-MPG2WMWV.js";export{e as openRules,c as presetChoice,d as rulesCard,b as rulesChoice,a as tableOf};
