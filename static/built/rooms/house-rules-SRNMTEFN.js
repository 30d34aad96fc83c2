/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c,d}from"./chunk-4YE3UAA7.js";import"./chunk-KQ7NPBY6.js";import"./chunk-HOQNJLS4.js";export{d as openRules,b as presetChoice,c as rulesCard,a as rulesChoice};
