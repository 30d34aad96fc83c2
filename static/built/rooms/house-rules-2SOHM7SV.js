/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d,e}from"./chunk-ETVWJ73J.js";import"./chunk-K34GJH7B.js";import"./chunk-62Z35JFO.js";export{e as openRules,c as presetChoice,d as rulesCard,b as rulesChoice,a as tableOf};
