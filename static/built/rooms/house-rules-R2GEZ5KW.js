/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d,e}from"./chunk-PRYKVOM6.js";import"./chunk-XMSKXEUL.js";import"./chunk-Y35VP52V.js";export{e as openRules,c as presetChoice,d as rulesCard,b as rulesChoice,a as tableOf};
