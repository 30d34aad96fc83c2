/* Generated from static/src by `make client`. Do not edit. */
import{c as a,d as b,e as c,f as d,g as e}from"./chunk-6L7J5OFD.js";import"./chunk-GFZQ7T22.js";import"./chunk-IGJ7AMVW.js";export{e as openRules,c as presetChoice,d as rulesCard,b as rulesChoice,a as tableOf};
