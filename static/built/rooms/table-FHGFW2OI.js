/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-XMSKXEUL.js";import"./chunk-Y35VP52V.js";export{a as createTable};
