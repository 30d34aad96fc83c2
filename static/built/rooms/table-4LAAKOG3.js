/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-K34GJH7B.js";import"./chunk-62Z35JFO.js";export{a as createTable};
