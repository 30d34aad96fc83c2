/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c}from"./chunk-734HK4AD.js";import"./chunk-G46GDKQD.js";import"./chunk-CU5MN5GG.js";export{c as openRules,b as rulesCard,a as rulesChoice};
