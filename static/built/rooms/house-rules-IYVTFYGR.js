/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d}from"./chunk-K2574IGE.js";import"./chunk-NLT57QV7.js";import"./chunk-TPL3KQYC.js";export{d as openRules,b as presetChoice,c as rulesCard,a as rulesChoice};
