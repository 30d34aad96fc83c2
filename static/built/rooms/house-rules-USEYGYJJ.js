/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c}from"./chunk-4O7OJ3V6.js";import"./chunk-P2TQA2US.js";import"./chunk-NL37YA73.js";export{c as openRules,b as rulesCard,a as rulesChoice};
