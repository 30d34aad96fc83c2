/* Generated from static/src by `make client`. Do not edit. */
import{a,b,c}from"./chunk-Z2KHQRLU.js";import"./chunk-DFWNGAT6.js";import"./chunk-JNS6RXL6.js";export{c as openRules,b as rulesCard,a as rulesChoice};
