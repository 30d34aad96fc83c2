/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c}from"./chunk-5LV66J5I.js";import"./chunk-KYQBLXWH.js";import"./chunk-34CCJI3H.js";export{c as openRules,b as rulesCard,a as rulesChoice};
