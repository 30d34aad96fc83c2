/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-NLT57QV7.js";import"./chunk-TPL3KQYC.js";export{a as createTable};
