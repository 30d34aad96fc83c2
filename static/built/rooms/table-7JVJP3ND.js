/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-HVKYFPEN.js";import"./chunk-MPG2WMWV.js";export{a as createTable};
