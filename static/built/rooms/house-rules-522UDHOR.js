/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d}from"./chunk-C2FABQ5F.js";import"./chunk-2GG6BAYY.js";import"./chunk-CSHXQN32.js";export{d as openRules,b as presetChoice,c as rulesCard,a as rulesChoice};
